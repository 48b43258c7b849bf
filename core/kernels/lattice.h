// Value noise, gradient noise (Perlin, "Improving Noise", 2002) and their sum, on a cubic lattice.
#pragma once

#include <array>

#include "core/kernels/gradient.h"
#include "core/kernels/octave.h"

namespace texkiln::kernels {

/// What each lattice point contributes.
enum class Corner { value, gradient, both };

template <class L, int N, Corner Kind>
struct Lattice {
    using F = typename L::F;
    using U = typename L::U;
    using Point = std::array<F, N>;

    static constexpr int dimensions = N;
    static constexpr bool has_slope = Kind != Corner::value;
    static constexpr int down = split_axis<N>;

    static constexpr KernelTraits traits() {
        // The greatest blend of the steepest gradients, found numerically and rounded up.
        constexpr std::array<double, 4> gradient_bound = {0.50001, 0.7556, 1.1509, 1.5112};
        const double bound = Kind == Corner::value      ? 0x1p31 * 1.00001
                             : Kind == Corner::gradient ? gradient_bound[N - 1]
                                                        : gradient_bound[N - 1] + 0.5;
        return {.lowest = -bound, .highest = bound};
    }

    /// A linear function of the fraction along the split axis.
    struct Line {
        F start;
        F slope;

        TEXKILN_INLINE F at(F fraction) const {
            if constexpr (has_slope) return fma(slope, fraction, start);
            return start;
        }
    };

    struct Row {
        Line near;    ///< The blend of the corners above.
        Line to_far;  ///< That of the corners below, less `near`.
    };

    using Height = std::array<F, 2>;

    /// For each axis but the split one, what belongs to the two walls of the cell.
    struct Column {
        std::array<std::array<U, 2>, N> keys;
        std::array<std::array<F, 2>, N> offsets;
        Point weights;
    };

    TEXKILN_INLINE static Column column(const Octave<L, N>& octave, const Point& cells) {
        Column cell = {};
        for (int axis = 0; axis < N; ++axis) {
            if (axis == down) continue;
            const F index = floor(cells[axis]);
            const F fraction = cells[axis] - index;
            cell.keys[axis] = octave.key_pair(axis, index);
            cell.offsets[axis] = {fraction, fraction - 1.0F};
            cell.weights[axis] = fade(fraction);
        }
        return cell;
    }

    TEXKILN_INLINE static Line line(const Column& cell, U key, F /*index*/) {
        return blend<0>(cell, key, {});
    }

    TEXKILN_INLINE static Row between(const Line& near, const Line& far) {
        if constexpr (!has_slope) return {near, {far.start - near.start, 0.0F}};
        return {near, {far.start - far.slope - near.start, far.slope - near.slope}};
    }

    TEXKILN_INLINE static Height height(F cells) {
        const F fraction = cells - floor(cells);
        return {fraction, fade(fraction)};
    }

    TEXKILN_INLINE static F finish(const Row& row, const Height& height) {
        const auto& [fraction, weight] = height;
        return fma(row.to_far.at(fraction), weight, row.near.at(fraction));
    }

private:
    using Sides = std::array<int, N>;

    /// 6t^5 - 15t^4 + 10t^3, whose first two derivatives vanish at both walls.
    TEXKILN_INLINE static F fade(F t) { return t * t * t * fma(fma(t, 6.0F, -15.0F), t, 10.0F); }

    TEXKILN_INLINE static Line corner(const Column& cell, U key, Sides sides) {
        const U hash = point_hash(key);
        if constexpr (!has_slope) return {signed_to_float(hash), 0.0F};

        const Point slope = gradient<L, N>(hash);
        constexpr bool has_value = Kind == Corner::both;
        F start = has_value ? signed_to_float(point_hash(key, 1)) * 0x1p-32F : F(0.0F);
        for (int axis = 0; axis < N; ++axis) {
            if (axis == down) continue;
            const F offset = cell.offsets[axis][sides[axis]];
            start = axis > 0 || has_value ? fma(slope[axis], offset, start) : slope[axis] * offset;
        }
        return {start, slope[down]};
    }

    /// Blends the corners that share `sides` on the axes before `Axis`.
    template <int Axis>
    TEXKILN_INLINE static Line blend(const Column& cell, U key, Sides sides) {
        if constexpr (Axis == N) {
            return corner(cell, key, sides);
        } else if constexpr (Axis == down) {
            return blend<Axis + 1>(cell, key, sides);
        } else {
            // Not const, or GCC would keep a copy of each in memory.
            Line a = blend<Axis + 1>(cell, key ^ cell.keys[Axis][0], sides);
            sides[Axis] = 1;
            Line b = blend<Axis + 1>(cell, key ^ cell.keys[Axis][1], sides);
            const F weight = cell.weights[Axis];
            return {fma(b.start - a.start, weight, a.start),
                    fma(b.slope - a.slope, weight, a.slope)};
        }
    }
};

}  // namespace texkiln::kernels
