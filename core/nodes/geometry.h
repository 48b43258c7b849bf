// Turns and steps in the plane of the picture.
#pragma once

#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "core/nodes/context.h"

namespace texkiln::nodes {

constexpr Range length_range = {0, 1e6};

inline Value vec2(const Scalar& x, const Scalar& y) {
    return Value::generate(2, [&](int i) { return i == 0 ? x : y; });
}

/// The x and y of a position. Throws an Error at the `field` that gave it if it has none.
inline Value in_plane(const Value& position, const Field& field) {
    if (!position.is_float() && !position.is_color()) return vec2(position[0], position[1]);
    throw Error(field.span, "'" + std::string(field.name) + "' must be a vector, not a " +
                                position.type_name());
}

inline Scalar length(const Value& v) {
    return v.is_float() ? abs(v[0]) : sqrt(dot(v, v));
}

/// Unlike std::hypot, this is the same with every C library.
inline double length_of(double x, double y) {
    return std::sqrt(x * x + y * y);
}

/// The turns clockwise from straight up to the direction of `v`, from 0 to 1.
inline Scalar bearing(const Value& v) {
    return saturate(0.5 - emit(ir::Op::atan2, {v[0], v[1]}) * (0.5 / std::numbers::pi));
}

/// The least of the distances to some `sides`, with the corners between them rounded. Where they
/// meet at right angles, the corner is an arc of this `radius`.
inline Scalar depth_within(std::span<const Scalar> sides, const Scalar& radius) {
    Scalar nearest = sides[0];
    for (const Scalar& side : sides.subspan(1)) nearest = min(nearest, side);
    if (radius.known() == 0) return nearest;
    Scalar squares = 0;
    for (const Scalar& side : sides) squares = squares + pow(max(radius - side, 0), 2);
    return max(nearest, radius) - sqrt(squares);
}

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
