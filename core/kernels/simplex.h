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
    static constexpr bool splits = true;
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

    using Row = std::array<Bump, 4>;  ///< Two points of the even row, then two of the odd one.
    using Height = std::array<F, 4>;  ///< For each of those rows, the offset and the room left.

    TEXKILN_INLINE static Row prepare(const Octave<L, 2>& octave, const Point& cells,
                                      F /*jitter*/) {
        const std::array<F, 2> rows = nearest_rows(cells[1]);
        Row row;
        unroll<2>([&](int odd) TEXKILN_INLINE_LAMBDA {
            const F x = odd == 1 ? cells[0] + 0.5F : cells[0];
            const F index = floor(x);
            const std::array<U, 2> keys = octave.key_pair(0, index);
            const U row_key = octave.key(1, rows[odd]);
            unroll<2>([&](int right) TEXKILN_INLINE_LAMBDA {
                const F offset = right == 1 ? x - index - 1.0F : x - index;
                const auto slope = gradient<L, 2>(point_hash(row_key ^ keys[right]));
                row[2 * odd + right] = {offset * offset, slope[0] * offset, slope[1]};
            });
        });
        return row;
    }

    TEXKILN_INLINE static Height height(F cells) {
        const std::array<F, 2> rows = nearest_rows(cells);
        const F even = (cells - rows[0]) * row_spacing;
        const F odd = (cells - rows[1]) * row_spacing;
        return {even, 0.75F - even * even, odd, 0.75F - odd * odd};
    }

    TEXKILN_INLINE static F finish(const Row& row, const Height& height) {
        F sum = 0.0F;
        unroll<4>([&](int i) TEXKILN_INLINE_LAMBDA {
            const F offset = height[i / 2 * 2];
            const F room = height[i / 2 * 2 + 1];
            sum = add_bump(sum, room - row[i].across, fma(row[i].slope, offset, row[i].start));
        });
        return sum;
    }

private:
    /// The even row and the odd row between which `cells` lies.
    TEXKILN_INLINE static std::array<F, 2> nearest_rows(F cells) {
        const F above = floor(cells);
        const F odd = fma(floor(above * 0.5F), 2.0F, 1.0F);
        return {fma(above, 2.0F, 1.0F) - odd, odd};
    }
};

/// A cubic lattice squashed along its diagonal. A skew of 1/3 is the classic one in three
/// dimensions and within 5% of regular in four, and makes the lattice repeat every third cell.
template <class L, int N>
struct Skewed {
    using F = typename L::F;
    using U = typename L::U;
    using Point = std::array<F, N>;

    static constexpr int dimensions = N;
    static constexpr bool splits = false;
    /// Lattice points lie at whole multiples of 1 / `parts` of a cell, and are keyed by those.
    static constexpr int parts = N == 1 ? 1 : N + 3;
    /// The least height of a simplex, squared.
    static constexpr float radius_squared = N == 1 ? 1.0F : N == 3 ? 0.5F : 9.0F / 19;

    static constexpr KernelTraits traits() {
        const double bound = N == 1 ? 0.42188 : N == 3 ? 0.035294 : 0.03181;
        const int granule = N == 1 ? 1 : 3;
        return {.lowest = -bound,
                .highest = bound,
                .granule = {granule, granule, granule, granule},
                .indices_per_cell = parts};
    }

    TEXKILN_INLINE static F sample(const Octave<L, N>& octave, const Point& cells, F /*jitter*/) {
        // A line needs no skew: its simplices are its cells.
        constexpr float squash = N == 1 ? 0 : 1;
        const F skew = total(cells) * (squash / 3);
        Point first;
        unroll<N>([&](int axis) TEXKILN_INLINE_LAMBDA { first[axis] = floor(cells[axis] + skew); });
        const F unskew = total(first) * squash;
        Point offset;
        unroll<N>([&](int axis) TEXKILN_INLINE_LAMBDA {
            first[axis] = first[axis] * float{parts} - unskew;
            offset[axis] = cells[axis] - first[axis] * (1.0F / parts);
        });

        // The simplex is the path across the cube that takes the axes by falling offset.
        const Point turn = ranks(offset);
        F sum = 0.0F;
        unroll<N + 1>([&](int corner) TEXKILN_INLINE_LAMBDA {
            const float back = static_cast<float>(-corner) * squash;
            U key = 0U;
            Point to_sample;
            unroll<N>([&](int axis) TEXKILN_INLINE_LAMBDA {
                const auto taken = turn[axis] < static_cast<float>(corner);
                const F step =
                    corner == N ? F(parts + back) : select(taken, F(parts + back), F(back));
                key = key ^ octave.key(axis, corner == 0 ? first[axis] : first[axis] + step);
                to_sample[axis] =
                    corner == 0 ? offset[axis] : fma(step, -1.0F / parts, offset[axis]);
            });
            const F ramp = dot(gradient<L, N>(point_hash(key)), to_sample);
            sum = add_bump(sum, radius_squared - dot(to_sample, to_sample), ramp);
        });
        return sum;
    }

private:
    TEXKILN_INLINE static F total(const Point& point) {
        F sum = point[0];
        unroll<N - 1>([&](int axis) TEXKILN_INLINE_LAMBDA { sum = sum + point[axis + 1]; });
        return sum;
    }

    TEXKILN_INLINE static F dot(const Point& a, const Point& b) {
        F sum = a[0] * b[0];
        unroll<N - 1>([&](int i) TEXKILN_INLINE_LAMBDA { sum = fma(a[i + 1], b[i + 1], sum); });
        return sum;
    }

    /// For each axis, how many others have a greater offset. Ties go to the earlier axis.
    TEXKILN_INLINE static Point ranks(const Point& offset) {
        Point rank;
        unroll<N>([&](int axis) TEXKILN_INLINE_LAMBDA { rank[axis] = static_cast<float>(axis); });
        unroll<N * N>([&](int pair) TEXKILN_INLINE_LAMBDA {
            const int a = pair / N;
            const int b = pair % N;
            if (a >= b) return;
            const F overtakes = select(offset[b] > offset[a], F(1.0F), F(0.0F));
            rank[a] = rank[a] + overtakes;
            rank[b] = rank[b] - overtakes;
        });
        return rank;
    }
};

}  // namespace texkiln::kernels
