// Reads a plane over a tile. The operands are a column, a row and a slice.
#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "core/cpu/pointwise_loops.h"
#include "core/kernels/bilinear.h"

namespace texkiln::cpu {

template <class L>
class FetchLoops {
public:
    /// Plain loads of two texels at a time are faster than four gathers. They get a loop of their
    /// own, since a vector cannot be loaded quickly from several recent stores.
    [[gnu::flatten]] static void general(float* out, const Operand* operands, Area area,
                                         const PlaneView& view) {
        const PlaneView plane = view;  // A copy, which nothing written can alias.
        const int vectors = (area.columns + L::count - 1) / L::count;
        for (int row = 0; row < area.rows; ++row, out += tile_width) {
            std::array<Straddle, tile_width / L::count> x;
            std::array<F, tile_width / L::count> y_fraction;
            Pairs above;
            Pairs below;
            for (int i = 0; i < vectors; ++i) {
                const auto along = [&](int axis) {
                    return on_axis(plane, axis, L::load(operands[axis].at(i * L::count, row)));
                };
                x[i] = along(0);
                const Straddle y = along(1);
                y_fraction[i] = y.fraction;
                const U slice =
                    plane.box.size[2] == 1 ? U(0U) : word(along(2).before) * plane.box.size[1];
                above.aim(i, (slice + word(y.before)) * plane.stride + word(x[i].before));
                below.aim(i, (slice + word(y.after)) * plane.stride + word(x[i].before));
            }
            above.load(plane.values, vectors * L::count);
            below.load(plane.values, vectors * L::count);
            for (int i = 0; i < vectors; ++i) {
                L::store(kernels::between(above.blend(i, x[i], plane.values),
                                          below.blend(i, x[i], plane.values), y_fraction[i]),
                         out + i * L::count);
            }
        }
    }

    /// The same bits, where the column does not vary by row, nor the row by column, nor the slice.
    /// Filters mostly read runs of neighbouring texels, which then need no gather.
    [[gnu::flatten]] static void in_rows(float* out, const Operand* operands, Area area,
                                         const PlaneView& plane) {
        std::array<Run, tile_width / L::count> runs;
        const int vectors = (area.columns + L::count - 1) / L::count;
        for (int i = 0; i < vectors; ++i) {
            runs[i] = Run(on_axis(plane, 0, L::load(operands[0].at(i * L::count, 0))));
        }
        const std::ptrdiff_t slice =
            first_lane(on_axis(plane, 2, L::load(operands[2].values)).before);
        const auto row_at = [&](F row) {
            return plane.values + (slice * plane.box.size[1] + first_lane(row)) * plane.stride;
        };

        // One row's lower texels are mostly the next one's upper texels.
        std::array<F, tile_width / L::count> kept = {};
        const float* kept_row = nullptr;
        for (int row = 0; row < area.rows; ++row, out += tile_width) {
            const Straddle y = on_axis(plane, 1, L::load(operands[1].at(0, row)));
            const float* const above = row_at(y.before);
            const float* const below = any(y.fraction == 0.0F) ? nullptr : row_at(y.after);
            runs[0].prefetch_next_tile(below != nullptr ? below : above);
            for (int i = 0; i < vectors; ++i) {
                F value = above == kept_row ? kept[i] : runs[i].read(above);
                if (below != nullptr) {
                    kept[i] = runs[i].read(below);
                    value = kernels::between(value, kept[i], y.fraction);
                }
                L::store(value, out + i * L::count);
            }
            kept_row = below;
        }
    }

private:
    using F = typename L::F;
    using U = typename L::U;
    using Straddle = kernels::Straddle<F>;

    static Straddle on_axis(const PlaneView& plane, int axis, F position) {
        return kernels::straddle(position, plane.box.first[axis], plane.box.size[axis],
                                 plane.wraps);
    }

    static U word(F index) { return kernels::whole_bits(index) & 0x3FFFFFU; }

    static int first_lane(F indices) {
        std::array<float, L::count> lanes;
        L::store(indices, lanes.data());
        return static_cast<int>(lanes[0]);
    }

    /// For each column of a tile, a texel and the one after it in memory.
    class Pairs {
    public:
        void aim(int vector, U indices) {
            L::store(from_bits(indices), &indices_[vector * L::count]);
        }

        void load(const float* values, int count) {
            const auto words = std::bit_cast<std::array<std::uint32_t, tile_width>>(indices_);
            std::array<std::array<float, 2>, tile_width> pairs;
            // Were they not volatile, GCC would take them out of a vector one by one.
            const volatile std::uint32_t* const indices = words.data();
#pragma GCC unroll 8
            for (int i = 0; i < count; ++i) {
                std::memcpy(&pairs[i], values + indices[i], sizeof(pairs[i]));
            }
            for (int i = 0; i < count; ++i) {
                firsts_[i] = pairs[i][0];
                seconds_[i] = pairs[i][1];
            }
        }

        F blend(int vector, const Straddle& x, const float* values) const {
            const int first = vector * L::count;
            F after = L::load(&seconds_[first]);
            if (any(!(x.after == x.before + 1.0F))) {  // At the plane's edge.
                const U back = word(x.before) * ~0U;
                after =
                    L::gather(values, bits_of(L::load(&indices_[first])) + back + word(x.after));
            }
            return kernels::between(L::load(&firsts_[first]), after, x.fraction);
        }

    private:
        alignas(
            64) std::array<float, tile_width> indices_;  ///< Words, as the floats with their bits.
        alignas(64) std::array<float, tile_width> firsts_;
        alignas(64) std::array<float, tile_width> seconds_;
    };

    /// One vector of columns.
    class Run {
    public:
        Run() = default;
        explicit Run(const Straddle& x)
            : x_(x),
              before_(start_of(x.before)),
              after_(start_of(x.after)),
              on_texels_(!any(!(x.fraction == 0.0F))) {}

        F read(const float* row) const {
            const auto texels = [&](int start, F indices) {
                return start >= 0 ? L::load(row + start) : L::gather(row, indices);
            };
            const F before = texels(before_, x_.before);
            return on_texels_ ? before
                              : kernels::between(before, texels(after_, x_.after), x_.fraction);
        }

        /// A tile reads too little of too many rows for the processor to see a pattern.
        void prefetch_next_tile(const float* row) const {
            for (int x = tile_width; x < 2 * tile_width; x += most_lanes) {
                __builtin_prefetch(row + before_ + most_lanes - 1 + x, 0, 2);
            }
        }

    private:
        /// The first index if the others follow it one by one, or else -1.
        static int start_of(F indices) {
            static constexpr std::array<float, most_lanes> steps = {0, 1, 2,  3,  4,  5,  6,  7,
                                                                    8, 9, 10, 11, 12, 13, 14, 15};
            const int first = first_lane(indices);
            return any(!(indices - L::load(steps.data()) == static_cast<float>(first))) ? -1
                                                                                        : first;
        }

        Straddle x_;
        int before_;
        int after_;
        bool on_texels_;
    };
};

}  // namespace texkiln::cpu
