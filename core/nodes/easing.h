// The two halves of a smooth step, which functions and nodes share.
#pragma once

#include "core/nodes/value.h"

namespace texkiln::nodes {

/// 0 at `low`, 1 at `high`, and a step where the two are equal.
inline Scalar progress(const Scalar& x, const Scalar& low, const Scalar& high) {
    return select(equal(low, high), less_equal(low, x), (x - low) / (high - low));
}

/// A mask that rises from 0 at a border to 1 at a `depth` of `bevel` inside it.
inline Scalar bevelled(const Scalar& depth, const Scalar& bevel) {
    return saturate(progress(depth, 0, bevel));
}

/// Runs from 0 to 1 as `t` does, and is level at both ends.
inline Scalar eased(const Scalar& t) {
    return t * t * (3 - 2 * t);
}

}  // namespace texkiln::nodes
