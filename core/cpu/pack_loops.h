// Quantises tiles of floats and interleaves them into rows of a file.
#pragma once

#include <array>
#include <cstring>

#include "core/cpu/routines.h"
#include "core/kernels/quantise.h"

namespace texkiln::cpu {

template <class L>
class PackLoops {
public:
    static bool pack(std::span<const float* const> channels, Area area, image::Depth depth,
                     std::uint8_t* out, std::size_t row_bytes) {
        const Target target = {channels, area, out, row_bytes};
        switch (depth) {
            case image::Depth::u8:
                return pack_as<std::uint8_t>(target,
                                             [](F x) { return kernels::unorm_code(x, 255); });
            case image::Depth::u16:
                return pack_as<std::uint16_t>(target,
                                              [](F x) { return kernels::unorm_code(x, 65535); });
            case image::Depth::half:
                return pack_as<std::uint16_t>(target, [](F x) { return kernels::half_code(x); });
            case image::Depth::f32: break;
        }
        return pack_as<std::uint32_t>(target, [](F x) { return bits_of(x); });
    }

private:
    using F = typename L::F;

    struct Target {
        std::span<const float* const> channels;
        Area area;
        std::uint8_t* out;
        std::size_t row_bytes;
    };

    template <class Sample, class Encode>
    static bool pack_as(const Target& target, Encode encode) {
        switch (target.channels.size()) {
            case 1: return pack_rows<Sample, 1>(target, encode);
            case 2: return pack_rows<Sample, 2>(target, encode);
            case 3: return pack_rows<Sample, 3>(target, encode);
            default: return pack_rows<Sample, 4>(target, encode);
        }
    }

    template <class Sample, int Channels, class Encode>
    [[gnu::flatten]] static bool pack_rows(const Target target, Encode encode) {
        typename L::U not_finite = 0U;
        std::array<std::array<std::uint32_t, tile_width>, Channels> codes = {};
        for (int y = 0; y < target.area.rows; ++y) {
            for (int c = 0; c < Channels; ++c) {
                for (int x = 0; x < target.area.columns; x += L::count) {
                    const F value = L::load(target.channels[c] + y * tile_width + x);
                    not_finite = not_finite | bits_of(value * 0.0F);
                    const F code = from_bits(encode(value));
                    std::memcpy(&codes[c][x], &code, sizeof code);
                }
            }
            // Whole rows of a fixed length, which the compiler turns into shuffles.
            std::array<Sample, tile_width * Channels> samples;
            for (int x = 0; x < tile_width; ++x) {
                for (int c = 0; c < Channels; ++c) {
                    samples[x * Channels + c] = static_cast<Sample>(codes[c][x]);
                }
            }
            std::uint8_t* const row = target.out + y * target.row_bytes;
            if (target.area.columns == tile_width) {
                std::memcpy(row, samples.data(), sizeof samples);
            } else {
                std::memcpy(row, samples.data(), target.area.columns * Channels * sizeof(Sample));
            }
        }
        return !any(!(from_bits(not_finite) == 0.0F));
    }
};

}  // namespace texkiln::cpu
