// Reads image files, through OpenImageIO.
#pragma once

#include <filesystem>
#include <vector>

namespace texkiln::image {

/// As the file stores it: integers are scaled to [0, 1], nothing is decoded, and alpha is straight.
struct Picture {
    int width = 0;
    int height = 0;
    int channels = 0;           ///< Grey, grey and alpha, RGB or RGBA.
    std::vector<float> values;  ///< Rows from the top, with channels interleaved.
    bool is_float = false;      ///< Whether the file's samples were floats, not integers.
};

struct PictureSize {
    int width = 0;
    int height = 0;
};

constexpr std::size_t most_samples_read = std::size_t{1} << 30;

/// Throws an Error if the file is missing, damaged, or no image.
Picture read_picture(const std::filesystem::path& path);

/// The size that read_picture would give, from the file's header alone.
PictureSize picture_size(const std::filesystem::path& path);

}  // namespace texkiln::image
