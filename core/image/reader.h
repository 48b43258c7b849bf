// Reads image files.
#pragma once

#include <filesystem>
#include <stdexcept>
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
    int channels = 0;
    bool is_float = false;
};

constexpr std::size_t most_samples_read = std::size_t{1} << 30;

/// For a decoder, before it sets memory aside.
inline void check_sample_count(int width, int height, int channels) {
    const double samples = 1.0 * width * height * channels;
    if (width < 1 || samples < 1 || samples > most_samples_read) {
        throw std::runtime_error("it is empty or too large");
    }
}

/// Throws an Error if the file is missing, damaged, or no image.
Picture read_picture(const std::filesystem::path& path);

/// What read_picture would give, but for the values, from the file's header alone.
PictureSize picture_size(const std::filesystem::path& path);

}  // namespace texkiln::image
