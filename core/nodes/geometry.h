// Turns and steps in the plane of the picture.
#pragma once

#include <array>
#include <numbers>

#include "core/nodes/context.h"

namespace texkiln::nodes {

/// Exact at right angles, so that a quarter turn moves texels onto texels.
inline Scalar sin_degrees(const Scalar& angle) {
    const Scalar folded = abs(mod(angle - 90, 360) - 180) - 90;
    return emit(ir::Op::sin, {folded * (std::numbers::pi / 180)});
}

/// Drops a term that a right angle cancels, so that the rest still varies along one axis only.
inline Scalar times(const Scalar& x, const Scalar& factor) {
    return factor.known() == 0 ? Scalar(0) : x * factor;
}

/// Turns x and y clockwise on screen, where y points down.
inline Value turned(const Value& v, const Scalar& degrees) {
    const Scalar sine = sin_degrees(degrees);
    const Scalar cosine = sin_degrees(degrees + 90);
    const std::array plane = {times(v[0], cosine) - times(v[1], sine),
                              times(v[0], sine) + times(v[1], cosine)};
    return Value::generate(v.size(), [&](int i) { return i < 2 ? plane[i] : v[i]; });
}

/// A vector like `p`, with `length` on one axis and 0 on the others.
inline Value along(int axis, const Scalar& length, const Point& at) {
    return Value::generate(at.p.size(), [&](int i) { return i == axis ? length : Scalar(0); });
}

}  // namespace texkiln::nodes
