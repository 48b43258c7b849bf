// Reads a plane between its texels.
#pragma once

#include "core/kernels/lanes.h"

namespace texkiln::kernels {

/// The texels on either side of a position, counted from the plane's first.
template <class F>
struct Straddle {
    F before;
    F after;
    F fraction;  ///< NaN if the position is not finite. The other two are always within the plane.
};

template <class F>
TEXKILN_INLINE Straddle<F> straddle(F position, int first, int size, bool wraps) {
    const auto count = static_cast<float>(size);
    const auto within = [&](F index) { return min(max(F(0.0F), index), count - 1); };
    const F whole = floor(position);
    const F index = whole - static_cast<float>(first);
    if (!wraps) return {within(index), within(index + 1.0F), position - whole};
    const F before = within(index - floor((index + 0.5F) * (1 / count)) * count);
    return {before, select(before == count - 1, F(0.0F), before + 1.0F), position - whole};
}

/// Gives exactly `a` on a texel.
template <class F>
TEXKILN_INLINE F between(F a, F b, F fraction) {
    return select(fraction == 0.0F, a, a + (b - a) * fraction);
}

/// `texel(column, row)` fetches from the plane.
template <class F, class Texel>
TEXKILN_INLINE F bilinear(const Straddle<F>& x, const Straddle<F>& y, Texel&& texel) {
    const auto along = [&](F row) {
        const F before = texel(x.before, row);
        return between(before, texel(x.after, row), x.fraction);
    };
    const F above = along(y.before);
    return between(above, along(y.after), y.fraction);
}

}  // namespace texkiln::kernels
