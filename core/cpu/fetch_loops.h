// Reads a plane over a tile. The operands are a column, a row and a slice.
#pragma once

#include <array>

#include "core/cpu/pointwise_loops.h"
#include "core/kernels/bilinear.h"

namespace texkiln::cpu {

template <class L>
class FetchLoops {
public:
    [[gnu::flatten]] static void general(float* out, const Operand* operands, Area area,
                                         const PlaneView& view) {
        const PlaneView plane = view;  // A copy, which nothing written can alias.
        for_each_vector<L, 3>(out, operands, area, [&](auto operand) {
            const U slice = word(on_axis(plane, 2, operand(2)).before) * plane.box.size[1];
            return kernels::bilinear(
                on_axis(plane, 0, operand(0)), on_axis(plane, 1, operand(1)), [&](F column, F row) {
                    return L::gather(plane.values,
                                     (slice + word(row)) * plane.stride + word(column));
                });
        });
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

        for (int row = 0; row < area.rows; ++row, out += tile_width) {
            const Straddle y = on_axis(plane, 1, L::load(operands[1].at(0, row)));
            const float* const above = row_at(y.before);
            const float* const below = any(y.fraction == 0.0F) ? nullptr : row_at(y.after);
            for (int i = 0; i < vectors; ++i) {
                F value = runs[i].read(above);
                if (below != nullptr)
                    value = kernels::between(value, runs[i].read(below), y.fraction);
                L::store(value, out + i * L::count);
            }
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
