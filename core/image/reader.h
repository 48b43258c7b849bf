// Reads image files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <stdexcept>
#include <variant>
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

    bool operator==(const PictureSize&) const = default;
};

/// A Picture whose integers may not have been scaled yet, which takes less time and memory.
struct Samples {
    PictureSize size;
    std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<float>> values;

    std::size_t per_row() const { return std::size_t{1} * size.width * size.channels; }

    template <class Sample>
    Sample* make_room() {
        return values.emplace<std::vector<Sample>>(per_row() * size.height).data();
    }
};

template <class Sample>
float scaled(Sample sample) {
    if constexpr (std::is_integral_v<Sample>) {
        return static_cast<float>(sample) / std::numeric_limits<Sample>::max();
    } else {
        return sample;
    }
}

/// What a decoder is asked for. The size needs only the file's header.
enum class Wanted { size, values };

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
Samples read_samples(const std::filesystem::path& path);

/// What read_picture would give, but for the values, from the file's header alone.
PictureSize picture_size(const std::filesystem::path& path);

}  // namespace texkiln::image
