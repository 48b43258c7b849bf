// What all noises share: one octave's placement on its lattice, and how octaves add up.
//
// A noise kernel K computes one octave. It does so in three steps, so that a back end whose samples
// lie in rows can run the first only once for each row of cells:
//
//   K::Row    K::prepare(octave, cells, jitter)   never reads the fraction along `split_axis`
//   K::Height K::height(cell)                     reads only that axis; an array of F
//   F         K::finish(row, height)
//
// Where a row of cells depends on just the two lines of lattice points that bound it, the kernel
// has these in place of `prepare`. A back end can then keep one line for the next row of cells.
//
//   K::Column K::column(octave, cells)            never reads `split_axis`
//   K::Line   K::line(column, key, index)         the line with that key and index on that axis
//   K::Row    K::between(near, far)
//
// Where `finish` starts with a long chain of steps, the kernel also has it in two halves. A back
// end can then start on one sample before it ends another.
//
//   K::Found  K::find(row, height)                two Points, `first` and `offset`
//   F         K::value(row, found)
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/kernels/hash.h"
#include "core/kernels/lanes.h"
#include "core/kernels/noise_kind.h"

namespace texkiln::kernels {

/// The axis that runs down the image.
template <int N>
constexpr int split_axis = N > 1 ? 1 : 0;

/// Odd constants that spread consecutive cells over all 32 bits, one for each axis.
constexpr std::array<std::uint32_t, max_dimensions> axis_multipliers = {0x9E3779B1U, 0xC13FA9A9U,
                                                                        0x91E10DA5U, 0xDB4F0B91U};

/// The host folds the origin, the time and the seed into these, in double precision.
template <class F, class U>
struct OctaveAxis {
    F frequency;   ///< Cells per unit of position.
    F shift;       ///< Added to the position once it is in cells.
    F first;       ///< Added to a lattice index before it wraps.
    F period;      ///< In lattice indices, or 0 for none.
    F per_period;  ///< 1 / period, or 0 for none.
    U key;         ///< Seeds the axis, and stands for whole cells beyond a float's reach.
};

template <class L, int N>
struct Octave {
    using F = typename L::F;
    using U = typename L::U;

    std::array<OctaveAxis<F, U>, N> axes;
    bool wraps;  ///< Whether any axis has a period.

    TEXKILN_INLINE F to_cells(int axis, F position) const {
        return position * axes[axis].frequency + axes[axis].shift;
    }

    /// The part that a whole lattice index contributes to a point's key. The parts of all axes are
    /// combined by exclusive or.
    TEXKILN_INLINE U key(int axis, F index) const { return fold(spread(axis, wrap(axis, index))); }

    /// The keys of `index` and of the one after it, for less than twice the cost.
    TEXKILN_INLINE std::array<U, 2> key_pair(int axis, F index) const {
        const F wrapped = wrap(axis, index);
        const U low = spread(axis, wrapped);
        U high = low + axis_multipliers[axis];
        if (wraps) {
            const auto last = (wrapped + 1.0F == axes[axis].period) & (axes[axis].period > 0.0F);
            high = select(last, spread(axis, 0.0F), high);
        }
        return {fold(low), fold(high)};
    }

    /// The first half of a key. Each step in `index` adds axis_multipliers[axis].
    TEXKILN_INLINE U spread(int axis, F index) const {
        return whole_bits(index) * axis_multipliers[axis] + axes[axis].key;
    }

    /// The second half, without which cells a power of two apart would be alike. In more than one
    /// dimension it may as well be applied to the combined key.
    TEXKILN_INLINE static U fold(U spread) {
        if constexpr (N == 1) return scramble(spread);  // No other axis adds to the mixing.
        return spread ^ (spread >> 15);
    }

    /// The whole `index`, within the period. The half keeps the result from depending on rounding.
    TEXKILN_INLINE F wrap(int axis, F index) const {
        if (!wraps) return index;
        const F whole = index + axes[axis].first;
        const F laps = floor(fma(whole, axes[axis].per_period, axes[axis].per_period * 0.5F));
        return fnma(laps, axes[axis].period, whole);
    }
};

/// Turns a lattice point's key into a hash whose upper bits are good. Each `variant` is another.
template <class U>
TEXKILN_INLINE U point_hash(U key, int variant = 0) {
    constexpr std::array<std::uint32_t, 5> multipliers = {0x7FEB352DU, 0x846CA68BU, 0xA812D533U,
                                                          0xB278E4ADU, 0x2C1B3C6DU};
    return key * multipliers[variant];
}

template <class Kernel>
concept HasLines = requires {
    typename Kernel::Column;
};

template <class Kernel>
concept HasHalves = requires {
    typename Kernel::Found;
};

/// One octave at one position, by the general path, in two halves: finding the cell, and `value`.
template <HasLines Kernel>
struct Spot {
    using F = typename Kernel::F;
    static constexpr int down = split_axis<Kernel::dimensions>;

    template <class Placed>
    TEXKILN_INLINE Spot(const Placed& octave, const typename Kernel::Point& cells)
        : index(floor(cells[down])),
          keys(octave.key_pair(down, index)),
          column(Kernel::column(octave, cells)),
          height(Kernel::height(cells[down])) {}

    TEXKILN_INLINE F value() const {
        return Kernel::finish(Kernel::between(Kernel::line(column, keys[0], index),
                                              Kernel::line(column, keys[1], index + 1.0F)),
                              height);
    }

    F index;
    std::array<typename Kernel::U, 2> keys;
    typename Kernel::Column column;
    typename Kernel::Height height;
};

/// One octave at one position, by the general path.
template <class Kernel, class L, int N, class F>
TEXKILN_INLINE F sample(const Octave<L, N>& octave, const typename Kernel::Point& cells, F jitter) {
    if constexpr (HasLines<Kernel>) {
        return Spot<Kernel>(octave, cells).value();
    } else {
        return Kernel::finish(Kernel::prepare(octave, cells, jitter),
                              Kernel::height(cells[split_axis<N>]));
    }
}

/// How a kernel's raw values join the sum.
struct Summation {
    Fractal fractal;
    float scale;   ///< raw * scale + offset lies in [-1, 1].
    float offset;  ///< For fBm, the host folds both into the weights and the start instead.
    float start;   ///< The sum before the first octave.

    template <class F>
    TEXKILN_INLINE F add(F sum, F raw, F weight) const {
        if (fractal == Fractal::fbm) return fma(raw, weight, sum);
        const F size = abs(fma(raw, scale, offset));
        if (fractal == Fractal::turbulence) return fma(size, weight, sum);
        const F ridge = 1.0F - size;
        return fma(ridge * ridge, weight, sum);
    }
};

struct PlacedOctave {
    std::array<OctaveAxis<float, std::uint32_t>, max_dimensions> axes;
    float weight;
};

/// All that a back end needs to sum the octaves of one noise.
struct OctaveTable {
    Summation summation;
    bool wraps;
    std::vector<PlacedOctave> octaves;
};

/// What the host must know of a kernel to place and weigh its octaves.
struct KernelTraits {
    double lowest;  ///< Bounds on the raw value.
    double highest;
    /// The lattice repeats only after a multiple of this many cells.
    std::array<int, max_dimensions> granule = {1, 1, 1, 1};
    /// Cells for each unit of frequency, where the lattice is not cubic.
    std::array<double, max_dimensions> density = {1, 1, 1, 1};
    int indices_per_cell = 1;
    /// Whether, unless the noise wraps, an index is a cell plus a third of the sum of all cells.
    bool is_skewed = false;
};

}  // namespace texkiln::kernels
