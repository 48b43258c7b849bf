// Images held in memory, to write and then compare with what a decoder finds.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "core/image/writer.h"
#include "tests/image/decode.h"

namespace texkiln::test {

struct Picture {
    image::FileSpec spec;
    std::vector<std::uint8_t> bytes;
    std::vector<float> values;  ///< What a decoder should find.
};

/// A level from 0 to 255 for each sample.
using Paint = std::function<std::uint8_t(int x, int y, int channel)>;

std::uint8_t smooth(int x, int y, int channel);
std::uint8_t white_noise(int x, int y, int channel);

/// The format's default depth and fewest channels.
image::FileSpec spec_for(std::string_view extension, int width, int height);

/// Turns each level into a sample that the depth holds exactly, and whose bytes differ.
Picture paint(const image::FileSpec& spec, const Paint& level);

/// Encodes the bands last to first, and appends them. The rest is left to the caller.
std::unique_ptr<image::Writer> start_writing(const std::filesystem::path& path,
                                             const Picture& picture, int band_rows = 32);

/// Writes and commits a file, and returns the size that the writer reported.
std::uint64_t write(const std::filesystem::path& path, const Picture& picture, int band_rows = 32);

/// The largest error in any sample, or infinity if the shapes differ.
float difference(const Decoded& decoded, const Picture& picture);

}  // namespace texkiln::test
