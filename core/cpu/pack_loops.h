// Quantises tiles of floats and interleaves them into rows of a file.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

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
    using U = typename L::U;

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

    /// Channels that fill a 16- or 32-bit word are joined while they are still in lanes. The target
    /// is a copy, which no byte written can alias.
    template <class Sample, int Channels, class Encode>
    [[gnu::flatten]] static bool pack_rows(const Target target, Encode encode) {
        constexpr int joined = Channels == 3 ? 1 : std::min<int>(Channels, 4 / sizeof(Sample));
        constexpr int parts = Channels / joined;
        using Part = std::conditional_t<
            joined == 1, Sample,
            std::conditional_t<joined * sizeof(Sample) == 2, std::uint16_t, std::uint32_t>>;

        std::array<const float*, Channels> channels;
        for (int c = 0; c < Channels; ++c) channels[c] = target.channels[c];
        U not_finite = 0U;
        alignas(64) std::array<std::array<float, tile_width>, parts> words = {};
        // Whole vectors of one word for each texel need no interleaving.
        constexpr bool is_word = parts == 1 && sizeof(Part) == 4 && L::count > 1;
        const int direct = is_word ? target.area.columns / L::count * L::count : 0;
        constexpr int tile_bytes = tile_width * Channels * sizeof(Sample);
        for (int y = 0; y < target.area.rows; ++y) {
            std::uint8_t* const row = target.out + y * target.row_bytes;
            // Rows are too many for the processor to foresee. These arrive while the next tile is
            // computed.
            for (int ahead = 0; ahead < tile_bytes; ahead += 64)
                __builtin_prefetch(row + tile_bytes + ahead, 1, 2);
            for (int x = 0; x < target.area.columns; x += L::count) {
                for (int part = 0; part < parts; ++part) {
                    U word = 0U;
                    for (int i = 0; i < joined; ++i) {
                        const F value = L::load(channels[part * joined + i] + y * tile_width + x);
                        not_finite = not_finite | bits_of(value * 0.0F);
                        word = word | encode(value) << static_cast<int>(8 * sizeof(Sample) * i);
                    }
                    L::store(from_bits(word),
                             x < direct ? reinterpret_cast<float*>(row) + x : &words[part][x]);
                }
            }
            const auto interleave = [&](int columns) {
                for (int x = direct; x < columns; ++x) {
                    for (int part = 0; part < parts; ++part) {
                        const auto code =
                            static_cast<Part>(std::bit_cast<std::uint32_t>(words[part][x]));
                        std::memcpy(row + (x * parts + part) * sizeof code, &code, sizeof code);
                    }
                }
            };
            // The compiler turns a row of known length into shuffles.
            if (target.area.columns == tile_width) {
                interleave(tile_width);
            } else {
                interleave(target.area.columns);
            }
        }
        return !any(!(from_bits(not_finite) == 0.0F));
    }
};

}  // namespace texkiln::cpu
