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

    /// The skewed cube that a sample lies in, and its place there.
    struct Found {
        Point first;
        Point offset;
    };

    TEXKILN_INLINE static F finish(const Row& row, const Height& height) {
        return value(row, find(row, height));
    }

    TEXKILN_INLINE static Found find(const Row& row, const Height& height) {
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
        return {first, offset};
    }

    TEXKILN_INLINE static F value(const Row& row, Found found) {
        const Octave<L, N>& octave = row.octave;
        if (!octave.wraps) {
            std::array<U, N> start;
            for (int axis = 0; axis < N; ++axis)
                start[axis] = octave.spread(axis, found.first[axis]);
            return sum_corners(
                found.offset, [&](const Vertex& corner, int axis) TEXKILN_INLINE_LAMBDA {
                    return corner.pick(axis, start[axis], start[axis] + axis_multipliers[axis]);
                });
        }

        Point place = found.first;
        for (int axis = 0; axis < N && N > 1; ++axis) {
            place[axis] = fma(found.first[axis], float{parts}, -total(found.first));
        }
        return sum_corners(found.offset, [&](const Vertex& corner, int axis) TEXKILN_INLINE_LAMBDA {
            return octave.spread(axis, octave.wrap(axis, place[axis] + corner.step(axis, 1)));
        });
    }

private:
    /// The simplex is the path across the cube that takes the axes by falling offset.
    struct Vertex {
        int number;  ///< Of steps along that path.
        const Point& offset;

        template <class T>
        TEXKILN_INLINE T pick(int axis, T before, T after) const {
            if (number == 0 || number == N) return number == 0 ? before : after;
            return select(has_taken(axis), after, before);
        }

        /// From the first corner to this one, where `unit` is one of a cell's parts.
        TEXKILN_INLINE F step(int axis, float unit) const {
            const int back = N == 1 ? 0 : -number;
            return pick<F>(axis, unit * static_cast<float>(back),
                           unit * static_cast<float>(back + parts));
        }

        /// Whether fewer than `number` other axes have a greater offset. Ties go to the earlier.
        /// It is worked out where it is used, since AVX-512 cannot hold the masks of all corners.
        TEXKILN_INLINE M has_taken(int axis) const {
            std::array<M, N> at_most = {};
#pragma GCC unroll 4
            for (int seen = 0; seen < N - 1; ++seen) {
                const M leads =
                    seen < axis ? offset[axis] > offset[seen] : !(offset[seen + 1] > offset[axis]);
                at_most[seen] = seen == 0 ? leads : at_most[seen - 1] | leads;
                for (int k = seen - 1; k >= 0; --k) {
                    at_most[k] =
                        k == 0 ? at_most[k] & leads : at_most[k - 1] | (at_most[k] & leads);
                }
            }
            return at_most[number - 1];
        }
    };

    template <class KeyOf>
    TEXKILN_INLINE static F sum_corners(const Point& skewed, KeyOf key_of) {
        const F along_diagonal = total(skewed);
        Point offset = skewed;
        for (int axis = 0; axis < N && N > 1; ++axis) {
            offset[axis] = fma(along_diagonal, -1.0F / parts, offset[axis]);
        }

        F sum = 0.0F;
#pragma GCC unroll 5
        for (int number = 0; number <= N; ++number) {
            const Vertex corner = {number, skewed};
            U key = key_of(corner, 0);
            Point to_sample = offset;
#pragma GCC unroll 4
            for (int axis = 0; axis < N; ++axis) {
                if (axis > 0) key = key ^ key_of(corner, axis);
                if (number > 0) to_sample[axis] = offset[axis] - corner.step(axis, 1.0F / parts);
            }
            const F ramp = dot(gradient<L, N>(point_hash(Octave<L, N>::fold(key))), to_sample);
            F room = radius_squared;
            for (const F& part : to_sample) room = fnma(part, part, room);
            sum = add_bump(sum, room, ramp);
        }
        return sum;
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
};

}  // namespace texkiln::kernels
