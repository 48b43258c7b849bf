#include "tests/image/picture.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace texkiln::test {
namespace {

using image::Depth;

struct Sample {
    std::uint32_t bits;
    float value;
};

Sample sample_for(std::uint32_t level, Depth depth) {
    const std::uint32_t wide = level * 251;
    const float value = (1024 + 3 * level) / 2048.0f;  // In [0.5, 1), where a half has ten bits.
    switch (depth) {
        case Depth::u8: return {level, level / 255.0f};
        case Depth::u16: return {wide, wide / 65535.0f};
        case Depth::half: return {0x3800 + 3 * level, value};
        case Depth::f32: break;
    }
    return {std::bit_cast<std::uint32_t>(value), value};
}

int total_rows(const image::FileSpec& spec) {
    return spec.height * spec.slices * spec.frames;
}

}  // namespace

std::uint8_t smooth(int x, int y, int channel) {
    return std::lround(128 + 60 * std::sin(0.07 * x + channel) +
                       60 * std::cos(0.05 * y + 0.01 * x));
}

std::uint8_t white_noise(int x, int y, int channel) {
    std::uint64_t hash = (std::uint64_t{1} * y << 32) + 4 * x + channel + 1;
    for (int round = 0; round < 3; ++round) hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15;
    return hash >> 56;
}

image::FileSpec spec_for(std::string_view extension, int width, int height) {
    const image::Format& format = image::format_for(extension);
    return {&format, format.depths.front(), format.channel_counts.front(), width, height};
}

Picture paint(const image::FileSpec& spec, const Paint& level) {
    Picture picture = {spec};
    for (int y = 0; y < total_rows(spec); ++y) {
        for (int i = 0; i < spec.width * spec.channels; ++i) {
            const Sample sample =
                sample_for(level(i / spec.channels, y, i % spec.channels), spec.depth);
            picture.values.push_back(sample.value);
            for (std::size_t byte = 0; byte < bytes_per_sample(spec.depth); ++byte) {
                picture.bytes.push_back(sample.bits >> 8 * byte);
            }
        }
    }
    return picture;
}

std::unique_ptr<image::Writer> start_writing(const std::filesystem::path& path,
                                             const Picture& picture, int band_rows) {
    const image::FileSpec& spec = picture.spec;
    auto writer = open_writer(path, spec);
    std::vector<image::Band> bands((total_rows(spec) + band_rows - 1) / band_rows);
    for (int i = static_cast<int>(bands.size()) - 1; i >= 0; --i) {
        image::Band& band = bands[i];
        band.first_row = i * band_rows;
        band.rows = std::min(band_rows, total_rows(spec) - i * band_rows);
        band.bytes.resize(band.rows * spec.row_bytes());
        std::copy_n(&picture.bytes[band.first_row * spec.row_bytes()], band.bytes.size(),
                    band.bytes.data());
        writer->encode(band);
    }
    for (const image::Band& band : bands) writer->append(band);
    return writer;
}

std::uint64_t write(const std::filesystem::path& path, const Picture& picture, int band_rows) {
    const auto writer = start_writing(path, picture, band_rows);
    const std::uint64_t size = writer->finish();
    writer->commit();
    return size;
}

float difference(const Decoded& decoded, const Picture& picture) {
    const image::FileSpec& spec = picture.spec;
    if (decoded.width != spec.width || decoded.height != spec.height ||
        decoded.channels != spec.channels) {
        return std::numeric_limits<float>::infinity();
    }
    float largest = 0;
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
        const float error = std::abs(decoded.values[i] - picture.values[i]);
        if (std::isnan(error)) return error;
        largest = std::max(largest, error);
    }
    return largest;
}

}  // namespace texkiln::test
