// The arithmetic of mip levels, over rows of interleaved floats.
#pragma once

#include <cstdint>
#include <span>

#include "core/image/writer.h"

namespace texkiln::image::texture {

/// The shares that the second and third of three texels have in a mean. The first has the rest.
struct Shares {
    float second;
    float third;
};

/// Those for span `index`, when an odd `count` of texels is cut into `count / 2` equal spans.
inline Shares odd_span(int count, int index) {
    const int spans = count / 2;
    return {static_cast<float>(spans) / static_cast<float>(count),
            static_cast<float>(index + 1) / static_cast<float>(count)};
}

void blend_rows(const float* first, const float* second, const float* third, Shares shares,
                std::span<float> mean);

/// Writes a row of half the width, rounded down, or of one texel.
void narrow_row(std::span<const float> row, int channels, float* out);

/// What a GPU would read from these samples, were they not rounded: saturated, and linear.
void from_stored(std::span<const float> samples, const FileSpec& spec, float* out);

/// The reverse, which also brings normals back to unit length.
void to_stored(std::span<float> samples, const FileSpec& spec);

/// Rounds as the back ends do, to any depth but float.
void quantise(std::span<const float> samples, Depth depth, std::uint8_t* out);

}  // namespace texkiln::image::texture
