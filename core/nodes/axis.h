// Divides an axis into equal slots, for patterns and for random sites.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/nodes/value.h"
#include "core/preset/canvas.h"

namespace texkiln::nodes {

/// How many slots fill a tile: about `frequency` for each unit, in whole groups of `group`.
inline double slots_in_tile(const preset::Canvas& canvas, int axis, double frequency,
                            int group = 1) {
    return std::max(std::round(frequency * canvas.extent(axis) / group), 1.0) * group;
}

/// Slots for each unit of `p`: under `tile`, the nearest to `wanted` that repeats.
inline double fitted(double wanted, int axis, const preset::Canvas& canvas) {
    return canvas.tile ? slots_in_tile(canvas, axis, wanted) / canvas.extent(axis) : wanted;
}

/// A position, counted in slots, that is as fine far away as near.
struct Slotted {
    Slotted(const Scalar& slots, double period)
        : fraction(fract(slots)), slot(floor(mod(slots, period) - fraction + 0.5)) {}

    Scalar fraction;  ///< Within the slot.
    Scalar slot;      ///< Whole, and known only up to a multiple of the period.
};

}  // namespace texkiln::nodes
