#include "core/image/texture/mip_loops.h"

#include <algorithm>
#include <cmath>

#include "core/base/hot_loop.h"
#include "core/kernels/quantise.h"
#include "core/kernels/scalar_lanes.h"

namespace texkiln::image::texture {
namespace {

using kernels::scalar::Float;

/// Equal texels give exactly their value, so that 0.5 never drifts across a tie between two codes.
float blend(float first, float second, float third, Shares shares) {
    return first + (shares.second * second - shares.second * first) +
           (shares.third * third - shares.third * first);
}

template <int Channels>
void narrow_texels(const float* __restrict row, int width, float* __restrict out) {
    if (width % 2 == 0) {
        for (int x = 0; x < width / 2; ++x, row += 2 * Channels, out += Channels) {
            for (int c = 0; c < Channels; ++c) out[c] = 0.5F * row[c] + 0.5F * row[Channels + c];
        }
        return;
    }
    for (int x = 0; x < width / 2; ++x, row += 2 * Channels, out += Channels) {
        for (int c = 0; c < Channels; ++c) {
            out[c] = blend(row[c], row[Channels + c], row[2 * Channels + c], odd_span(width, x));
        }
    }
}

/// Applies `curve` to red, green and blue in RGBA.
template <class Curve>
void convert_colors(std::span<float> samples, Curve curve) {
    for (std::size_t i = 0; i < samples.size(); i += 4) {
        for (int c = 0; c < 3; ++c) samples[i + c] = curve(Float(samples[i + c])).value;
    }
}

void normalise(std::span<float> samples) {
    for (std::size_t i = 0; i < samples.size(); i += 4) {
        const float x = samples[i] - 0.5F;
        const float y = samples[i + 1] - 0.5F;
        const float z = samples[i + 2] - 0.5F;
        const float length = std::sqrt(x * x + y * y + z * z);
        const bool cancelled = length < 1e-6F;  // Then the surface counts as flat.
        samples[i] = cancelled ? 0.5F : 0.5F + 0.5F * x / length;
        samples[i + 1] = cancelled ? 0.5F : 0.5F + 0.5F * y / length;
        samples[i + 2] = cancelled ? 1.0F : 0.5F + 0.5F * z / length;
    }
}

template <class Code, class Encode>
void store_codes(std::span<const float> samples, Code* __restrict out, Encode encode) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
        out[i] = static_cast<Code>(encode(Float(samples[i])).value);
    }
}

}  // namespace

TEXKILN_HOT_LOOP void blend_rows(const float* first, const float* second, const float* third,
                                 Shares shares, std::span<float> mean) {
    for (std::size_t i = 0; i < mean.size(); ++i) {
        mean[i] = blend(first[i], second[i], third[i], shares);
    }
}

TEXKILN_HOT_LOOP void narrow_row(std::span<const float> row, int channels, float* out) {
    const int width = static_cast<int>(row.size()) / channels;
    if (width == 1) {
        std::ranges::copy(row, out);
    } else if (channels == 1) {
        narrow_texels<1>(row.data(), width, out);
    } else if (channels == 2) {
        narrow_texels<2>(row.data(), width, out);
    } else {
        narrow_texels<4>(row.data(), width, out);
    }
}

TEXKILN_HOT_LOOP void from_stored(std::span<const float> samples, const FileSpec& spec,
                                  float* out) {
    const float high = is_integer(spec.depth)      ? 1
                       : spec.depth == Depth::half ? kernels::largest_half
                                                   : kernels::infinity;
    const float low = is_integer(spec.depth) ? 0 : -high;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        out[i] = kernels::clamp<Float>(samples[i], low, high).value;
    }
    if (!spec.is_srgb()) return;
    convert_colors({out, samples.size()}, [](Float x) { return kernels::to_linear(x); });
}

TEXKILN_HOT_LOOP void to_stored(std::span<float> samples, const FileSpec& spec) {
    if (spec.normal) normalise(samples);
    if (spec.is_srgb()) convert_colors(samples, [](Float x) { return kernels::to_srgb(x); });
}

TEXKILN_HOT_LOOP void quantise(std::span<const float> samples, Depth depth, std::uint8_t* out) {
    auto* const wide = reinterpret_cast<std::uint16_t*>(out);
    if (depth == Depth::u8) {
        store_codes(samples, out, [](Float x) { return kernels::unorm_code(x, 255); });
    } else if (depth == Depth::u16) {
        store_codes(samples, wide, [](Float x) { return kernels::unorm_code(x, 65535); });
    } else {
        store_codes(samples, wide, [](Float x) { return kernels::half_code(x); });
    }
}

}  // namespace texkiln::image::texture
