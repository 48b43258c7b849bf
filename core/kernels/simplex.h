// Simplex noise (Perlin, "Noise Hardware", 2001): each lattice point adds a ramp under a round
// bump. A bump ends where the simplices around its point do, so the sum is continuous. The lattices
// are chosen to repeat along the axes, which the usual irrational skews cannot.
#pragma once

#include <array>

#include "core/kernels/gradient.h"
#include "core/kernels/octave.h"

namespace texkiln::kernels {

/// `room` is the bump's squared radius less the squared distance from its point.
template <class F>
TEXKILN_INLINE F add_bump(F sum, F room, F ramp) {
    const F inside = max(room, 0.0F);
    return fma(inside * inside, inside * ramp, sum);
}

/// Equilateral triangles in horizontal rows, every other row shifted by half a cell (the layout of
/// Gustavson and McEwan's "Tiling Simplex Noise and Flow Noise", 2022). Only the two nearest points
/// in the row above and the two in the row below can reach a sample.
template <class L>
struct Triangles {
    using F = typename L::F;
    using U = typename L::U;
    using Point = std::array<F, 2>;

    static constexpr int dimensions = 2;
    static constexpr float row_spacing = 0.866025404F;

    static constexpr KernelTraits traits() {
        return {.lowest = -0.13951,
                .highest = 0.13951,
                .granule = {1, 2},
                .density = {1, 1.0 / row_spacing}};
    }

    struct Bump {
        F across;  ///< The squared distance along x.
        F start;   ///< The ramp, level with the point.
        F slope;
    };

    /// The two nearest points in the even rows, and then those in the odd ones.
    struct Column {
        std::array<std::array<U, 2>, 2> keys;
        std::array<F, 2> offsets;  ///< From the left one.
    };

    using Line = std::array<Bump, 2>;
    using Row = std::array<Line, 2>;
    using Height = std::array<F, 4>;  ///< For each of those lines, the offset and the room left.

    TEXKILN_INLINE static Column column(const Octave<L, 2>& octave, const Point& cells) {
        Column column;
        for (int odd = 0; odd < 2; ++odd) {
            const F x = odd == 1 ? cells[0] + 0.5F : cells[0];
            column.keys[odd] = octave.key_pair(0, floor(x));
            column.offsets[odd] = x - floor(x);
        }
        return column;
    }

    TEXKILN_INLINE static Line line(const Column& column, U key, F index) {
        const auto even = floor(index * 0.5F) == index * 0.5F;
        const F left = select(even, column.offsets[0], column.offsets[1]);
        Line bumps;
        for (int right = 0; right < 2; ++right) {
            const F offset = right == 1 ? left - 1.0F : left;
            const U across = select(even, column.keys[0][right], column.keys[1][right]);
            const auto slope = gradient<L, 2>(point_hash(key ^ across));
            bumps[right] = {offset * offset, slope[0] * offset, slope[1]};
        }
        return bumps;
    }

    TEXKILN_INLINE static Row between(const Line& near, const Line& far) { return {near, far}; }

    TEXKILN_INLINE static Height height(F cells) {
        const F near = (cells - floor(cells)) * row_spacing;
        const F far = near - row_spacing;
        return {near, fnma(near, near, 0.75F), far, fnma(far, far, 0.75F)};
    }

    TEXKILN_INLINE static F finish(const Row& row, const Height& height) {
        F sum = 0.0F;
        for (int i = 0; i < 4; ++i) {
            const Bump& bump = row[i / 2][i % 2];
            const F offset = height[i / 2 * 2];
            const F room = height[i / 2 * 2 + 1];
            sum = add_bump(sum, room - bump.across, fma(bump.slope, offset, bump.start));
        }
        return sum;
    }
};

/// A cubic lattice squashed along its diagonal. A skew of 1/3 is the classic one in three
/// dimensions and within 5% of regular in four, and makes the lattice repeat every third cell.
template <class L, int N>
struct Skewed {
    using F = typename L::F;
    using U = typename L::U;
    using M = typename L::M;
    using Point = std::array<F, N>;

    static constexpr int dimensions = N;
    /// Lattice points lie at whole multiples of 1 / `parts` of a cell. Where the noise wraps
    /// they are keyed by those, and otherwise by their skewed indices, which is quicker.
    static constexpr int parts = N == 1 ? 1 : N + 3;
    /// The least height of a simplex, squared.
    static constexpr float radius_squared = N == 1 ? 1.0F : N == 3 ? 0.5F : 9.0F / 19;

    static constexpr KernelTraits traits() {
        const double bound = N == 1 ? 0.42188 : N == 3 ? 0.035294 : 0.03181;
        const int granule = N == 1 ? 1 : 3;
        return {.lowest = -bound,
                .highest = bound,
                .granule = {granule, granule, granule, granule},
                .indices_per_cell = parts,
                .is_skewed = N > 1};
    }

    /// Its simplices lie askew, so a row of cells shares only the position on the other axes.
    struct Row {
        const Octave<L, N>& octave;
        Point cells;
        F across;  ///< Their sum.
    };

    using Height = std::array<F, 1>;

    TEXKILN_INLINE static Row prepare(const Octave<L, N>& octave, const Point& cells,
                                      F /*jitter*/) {
        F across = cells[0];
        for (int axis = 2; axis < N; ++axis) across = across + cells[axis];
        return {octave, cells, across};
    }

    TEXKILN_INLINE static Height height(F cells) { return {cells}; }

    TEXKILN_INLINE static F finish(const Row& row, const Height& height) {
        Point cells = row.cells;
        cells[split_axis<N>] = height[0];
        // A line needs no skew: its simplices are its cells.
        const F skew = N == 1 ? F(0.0F) : (row.across + height[0]) * (1.0F / 3);
        Point first;
        Point offset;
        for (int axis = 0; axis < N; ++axis) {
            first[axis] = floor(cells[axis] + skew);
            offset[axis] = (cells[axis] + skew) - first[axis];
        }
        const Order taken = order(offset);
        const std::array<U, N + 1> keys = corner_keys(row.octave, first, taken);
        const F along_diagonal = total(offset);
        for (int axis = 0; axis < N && N > 1; ++axis) {
            offset[axis] = fma(along_diagonal, -1.0F / parts, offset[axis]);
        }

        F sum = 0.0F;
#pragma GCC unroll 5
        for (int corner = 0; corner <= N; ++corner) {
            Point to_sample = offset;
            for (int axis = 0; axis < N && corner > 0; ++axis) {
                to_sample[axis] = offset[axis] - step(taken, corner, axis, 1.0F / parts);
            }
            const F ramp =
                dot(gradient<L, N>(point_hash(row.octave.fold(keys[corner]))), to_sample);
            F room = radius_squared;
            for (const F& part : to_sample) room = fnma(part, part, room);
            sum = add_bump(sum, room, ramp);
        }
        return sum;
    }

private:
    /// The simplex is the path across the cube that takes the axes by falling offset. This says,
    /// for each axis, whether it has been taken after one step, after two, and so on.
    using Order = std::array<std::array<M, N>, N>;

    template <class T>
    TEXKILN_INLINE static T at_corner(const Order& taken, int corner, int axis, T before, T after) {
        if (corner == 0 || corner == N) return corner == 0 ? before : after;
        return select(taken[axis][corner - 1], after, before);
    }

    /// From the first corner to another, where `unit` is one of a cell's parts.
    TEXKILN_INLINE static F step(const Order& taken, int corner, int axis, float unit) {
        const int back = N == 1 ? 0 : -corner;
        return at_corner<F>(taken, corner, axis, unit * static_cast<float>(back),
                            unit * static_cast<float>(back + parts));
    }

    TEXKILN_INLINE static std::array<U, N + 1> corner_keys(const Octave<L, N>& octave,
                                                           const Point& first, const Order& taken) {
        std::array<U, N + 1> keys;
        const auto combine = [&](auto key_of) TEXKILN_INLINE_LAMBDA {
#pragma GCC unroll 5
            for (int corner = 0; corner <= N; ++corner) {
                keys[corner] = key_of(corner, 0);
                for (int axis = 1; axis < N; ++axis)
                    keys[corner] = keys[corner] ^ key_of(corner, axis);
            }
        };
        if (!octave.wraps) {
            std::array<U, N> start;
            for (int axis = 0; axis < N; ++axis) start[axis] = octave.spread(axis, first[axis]);
            combine([&](int corner, int axis) TEXKILN_INLINE_LAMBDA {
                return at_corner(taken, corner, axis, start[axis],
                                 start[axis] + axis_multipliers[axis]);
            });
            return keys;
        }
        Point place = first;
        for (int axis = 0; axis < N && N > 1; ++axis)
            place[axis] = fma(first[axis], float{parts}, -total(first));
        combine([&](int corner, int axis) TEXKILN_INLINE_LAMBDA {
            return octave.spread(axis,
                                 octave.wrap(axis, place[axis] + step(taken, corner, axis, 1)));
        });
        return keys;
    }

    TEXKILN_INLINE static F total(const Point& point) {
        F sum = point[0];
        for (int axis = 0; axis < N - 1; ++axis) sum = sum + point[axis + 1];
        return sum;
    }

    TEXKILN_INLINE static F dot(const Point& a, const Point& b) {
        F sum = a[0] * b[0];
        for (int i = 0; i < N - 1; ++i) sum = fma(a[i + 1], b[i + 1], sum);
        return sum;
    }

    /// An axis is among the first k + 1 if at most k others have a greater offset. Ties go to the
    /// earlier axis.
    TEXKILN_INLINE static Order order(const Point& offset) {
        Order at_most = {};
#pragma GCC unroll 4
        for (int axis = 0; axis < N; ++axis) {
            std::array<M, N>& holds = at_most[axis];
#pragma GCC unroll 4
            for (int seen = 0; seen < N - 1; ++seen) {
                const M leads =
                    seen < axis ? offset[axis] > offset[seen] : !(offset[seen + 1] > offset[axis]);
                holds[seen] = seen == 0 ? leads : holds[seen - 1] | leads;
                for (int k = seen - 1; k >= 0; --k) {
                    holds[k] = k == 0 ? holds[k] & leads : holds[k - 1] | (holds[k] & leads);
                }
            }
        }
        return at_most;
    }
};

}  // namespace texkiln::kernels
