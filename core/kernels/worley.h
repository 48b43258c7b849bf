// Cellular noise (Worley, "A Cellular Texture Basis Function", 1996), with one site in each cell.
// The adjacent cells are always searched, and farther ones wherever they could hold a nearer site,
// so the result is exact at any jitter.
#pragma once

#include <algorithm>
#include <array>

#include "core/kernels/maths.h"
#include "core/kernels/octave.h"

namespace texkiln::kernels {

/// The farthest that the nearest site can be: a cell's diagonal.
constexpr double f1_bound(int dimensions, Metric metric) {
    constexpr std::array<double, 4> roots = {1, 1.4142135623730951, 1.7320508075688772, 2};
    if (metric == Metric::euclidean) return roots[dimensions - 1];
    return metric == Metric::manhattan ? dimensions : 1;
}

/// The farthest that the second can be: from a cell's corner or from its centre.
constexpr double f2_bound(int dimensions, Metric metric) {
    constexpr std::array<double, 4> roots = {1.5, 1.5811388300841898, 1.7320508075688772, 2};
    if (metric == Metric::euclidean) return roots[dimensions - 1];
    return metric == Metric::manhattan && dimensions > 1 ? dimensions : 1.5;
}

template <class L, int N, Feature Wanted, Metric Measure>
struct Worley {
    using F = typename L::F;
    using U = typename L::U;
    using M = typename L::M;
    using Point = std::array<F, N>;
    template <class T>
    using Variable = typename L::template Variable<T>;

    static constexpr int dimensions = N;
    static constexpr int down = split_axis<N>;
    static constexpr int neighbours = N == 1 ? 3 : N == 2 ? 9 : N == 3 ? 27 : 81;
    static constexpr bool needs_second = Wanted == Feature::f2 || Wanted == Feature::f2_minus_f1;

    static constexpr KernelTraits traits() {
        const double bound = Wanted == Feature::f1 ? f1_bound(N, Measure)
                             : needs_second        ? f2_bound(N, Measure)
                                                   : 1;
        return {.lowest = 0, .highest = bound};
    }

    /// "Length" here is whatever orders like distance: its square, for the Euclidean metric.
    struct Site {
        F across;      ///< The length of the offset from the sample, without the split axis.
        Point offset;  ///< From the sample; along the split axis, from the cell's wall.
        U key;
    };

    struct Row {
        const Octave<L, N>* octave;
        Point index;
        Point fraction;  ///< 0 along the split axis.
        F spread;        ///< Turns a signed hash into a site's offset from its cell's centre.
        F wall;          ///< The distance to the nearest wall, without the split axis.
        std::array<Site, neighbours> sites;
    };

    using Height = std::array<F, 2>;  ///< The fraction, and the distance to the nearer wall.

    TEXKILN_INLINE static Row prepare(const Octave<L, N>& octave, const Point& cells, F jitter) {
        Row row;
        row.octave = &octave;
        // Just short of 2^-32, so that no rounding can put a site outside its cell.
        row.spread = jitter * 0x0.fffcp-32F;
        row.wall = 0.5F;
        std::array<std::array<U, 3>, N> keys;
        std::array<std::array<F, 3>, N> centres;
        for (int axis = 0; axis < N; ++axis) {
            row.index[axis] = floor(cells[axis]);
            row.fraction[axis] = axis == down ? F(0.0F) : cells[axis] - row.index[axis];
            if (axis != down) row.wall = min(to_wall(row.fraction[axis]), row.wall);
            for (int i = 0; i < 3; ++i) {
                const auto step = static_cast<float>(i - 1);
                keys[axis][i] = octave.key(axis, row.index[axis] + step);
                centres[axis][i] = (step + 0.5F) - row.fraction[axis];
            }
        }
        for_each_neighbour([&](int i, std::array<int, N> steps) TEXKILN_INLINE_LAMBDA {
            U key = keys[0][steps[0]];
            Point centre;
            for (int axis = 0; axis < N; ++axis) {
                if (axis > 0) key = key ^ keys[axis][steps[axis]];
                centre[axis] = centres[axis][steps[axis]];
            }
            place(row.sites[i], key, centre, row.spread);
        });
        return row;
    }

    TEXKILN_INLINE static Height height(F cells) {
        const F fraction = cells - floor(cells);
        return {fraction, to_wall(fraction)};
    }

    TEXKILN_INLINE static F finish(const Row& row, const Height& height) {
        Nearest nearest;
        for_each_neighbour([&](int i, auto /*steps*/) TEXKILN_INLINE_LAMBDA {
            nearest.consider(row.sites[i], length(row.sites[i], height));
        });
        const F reach = needs_second ? nearest.second : nearest.first;
        search_beyond(row, height, reach, [&](const Site& site, M wanted) TEXKILN_INLINE_LAMBDA {
            nearest.consider(site, select(wanted, length(site, height), F(far_away)));
        });

        if constexpr (Wanted == Feature::edge) return edge(row, height, nearest);
        if constexpr (Wanted == Feature::cell) return unit_float(point_hash<U>(nearest.key, 4));
        if constexpr (Wanted == Feature::f1) return distance(nearest.first);
        if constexpr (Wanted == Feature::f2) return distance(nearest.second);
        return distance(nearest.second) - distance(nearest.first);
    }

private:
    static constexpr float far_away = 1e6F;
    /// No site that matters is more cells away than this.
    static constexpr int rings =
        Wanted == Feature::edge ? 4 : std::max(2, Measure == Metric::manhattan ? N : 0);

    struct Nearest {
        Variable<F> first{far_away};
        Variable<F> second{far_away};
        Variable<U> key{0U};
        std::array<Variable<F>, N> offset;

        TEXKILN_INLINE Nearest() {
            if constexpr (Wanted == Feature::edge) {
                for (Variable<F>& part : offset) part = F(0.0F);
            }
        }

        TEXKILN_INLINE void consider(const Site& site, F length) {
            const M nearer = length < F(first);
            if constexpr (Wanted == Feature::cell) key = select(nearer, site.key, U(key));
            if constexpr (Wanted == Feature::edge) {
                for (int axis = 0; axis < N; ++axis) {
                    offset[axis] = select(nearer, site.offset[axis], F(offset[axis]));
                }
            }
            if constexpr (needs_second) second = min(max(length, F(first)), F(second));
            first = min(length, F(first));
        }
    };

    TEXKILN_INLINE static F to_wall(F fraction) { return min(fraction, 1.0F - fraction); }

    TEXKILN_INLINE static F length_of(F offset) {
        return Measure == Metric::euclidean ? offset * offset : abs(offset);
    }

    /// `length` with one more axis.
    TEXKILN_INLINE static F extend(F length, F offset) {
        if constexpr (Measure == Metric::euclidean) return fma(offset, offset, length);
        if constexpr (Measure == Metric::manhattan) return length + abs(offset);
        return max(length, abs(offset));
    }

    TEXKILN_INLINE static F distance(F length) {
        return Measure == Metric::euclidean ? sqrt(length) : length;
    }

    TEXKILN_INLINE static F length(const Site& site, const Height& height) {
        return extend(site.across, site.offset[down] - height[0]);
    }

    /// Calls `body(i, steps)`, where each step is 0, 1 or 2. Nine cells are unrolled at a time.
    template <class Body>
    TEXKILN_INLINE static void for_each_neighbour(Body&& body) {
        constexpr int plane = N == 1 ? 3 : 9;
#pragma GCC unroll 1
        for (int layer = 0; layer < neighbours / plane; ++layer) {
#pragma GCC unroll 9
            for (int i = 0; i < plane; ++i) {
                const std::array<int, 4> all = {i % 3, i / 3, layer % 3, layer / 3};
                std::array<int, N> steps;
                for (int axis = 0; axis < N; ++axis) steps[axis] = all[axis];
                body(layer * plane + i, steps);
            }
        }
    }

    /// Fills in only what this feature reads.
    TEXKILN_INLINE static void place(Site& site, U key, const Point& centre, F spread) {
        F across = 0.0F;
        for (int axis = 0; axis < N; ++axis) {
            const F offset = fma(signed_to_float(point_hash(key, axis)), spread, centre[axis]);
            if (axis == down || Wanted == Feature::edge) site.offset[axis] = offset;
            if (axis != down) across = axis == 0 ? length_of(offset) : extend(across, offset);
        }
        site.across = across;
        if constexpr (Wanted == Feature::cell) site.key = key;
    }

    /// Calls `visit(site, wanted)` for the cells past the adjacent ones that come within `reach`, a
    /// length. Lanes outside `wanted` must ignore the site, so that none depends on its neighbours.
    template <class Visit>
    TEXKILN_INLINE static void search_beyond(const Row& row, const Height& height, F reach,
                                             Visit&& visit) {
        const M needed = length_of(min(row.wall, height[1]) + 1.0F) < reach;
        L::when(needed, [&]() TEXKILN_INLINE_LAMBDA {
            Block all = {.key = 0U, .gap = 0.0F, .ring = 0.0F};
            all.centre.fill(0.0F);
            search<0>(row, height, select(needed, reach, F(0.0F)), all, visit);
        });
    }

    /// A block of cells whose steps are fixed on the axes so far.
    struct Block {
        U key;
        Point centre;
        F gap;   ///< The least length from the sample to the block.
        F ring;  ///< The longest of the steps.
    };

    template <int Axis, class Visit>
    TEXKILN_INLINE static void search(const Row& row, const Height& height, F reach,
                                      const Block& outer, Visit& visit) {
        L::repeat(-rings, rings, [&](F step) TEXKILN_INLINE_LAMBDA {
            Block block = outer;
            block.centre[Axis] = (step + 0.5F) - row.fraction[Axis];
            const F to_centre = Axis == down ? block.centre[Axis] - height[0] : block.centre[Axis];
            block.gap = extend(outer.gap, max(abs(to_centre) - 0.5F, 0.0F));
            block.ring = max(outer.ring, abs(step));
            const M near = block.gap < reach;
            const M wanted = Axis == N - 1 ? near & (block.ring > 1.5F) : near;
            L::when(wanted, [&]() TEXKILN_INLINE_LAMBDA {
                block.key = outer.key ^ row.octave->key(Axis, row.index[Axis] + step);
                if constexpr (Axis == N - 1) {
                    Site site;
                    place(site, block.key, block.centre, row.spread);
                    visit(site, wanted);
                } else {
                    search<Axis + 1>(row, height, reach, block, visit);
                }
            });
        });
    }

    /// The distance to the nearest plane that lies midway between the nearest site and another.
    TEXKILN_INLINE static F edge(const Row& row, const Height& height, const Nearest& nearest) {
        // Twice the distance, squared.
        const auto measure = [&](const Site& site) TEXKILN_INLINE_LAMBDA {
            F apart = 0.0F;
            for (int axis = 0; axis < N; ++axis) {
                apart = extend(apart, site.offset[axis] - F(nearest.offset[axis]));
            }
            const F excess = length(site, height) - F(nearest.first);
            return select(apart == 0.0F, F(far_away), excess * excess / apart);
        };
        Variable<F> least{4.0F};
        for_each_neighbour([&](int i, auto /*steps*/) TEXKILN_INLINE_LAMBDA {
            least = min(measure(row.sites[i]), F(least));
        });
        const F reach = length_of(distance(nearest.first) + sqrt(F(least)));
        search_beyond(row, height, reach, [&](const Site& site, M wanted) TEXKILN_INLINE_LAMBDA {
            least = min(select(wanted, measure(site), F(far_away)), F(least));
        });
        return sqrt(F(least)) * 0.5F;
    }
};

}  // namespace texkiln::kernels
