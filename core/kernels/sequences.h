// Random access to tables and to linear congruential generators.
#pragma once

#include "core/kernels/maths.h"

namespace texkiln::kernels {

/// The entry that `position` lies in, from `fetch`, which truncates an index from 0 to `last`.
/// Positions beyond the ends give those; one that is not finite gives NaN.
template <class F, class Fetch>
TEXKILN_INLINE F look_up(F position, float last, Fetch&& fetch) {
    return fetch(min(max(F(0.0F), position), last)) + position * 0.0F;
}

/// 1 + ratio + ... + ratio^(count - 1), modulo 2^32, for a whole count from 0 to 2^21 - 1. With it
/// a generator jumps ahead (Brown, "Random Number Generation with Arbitrary Strides", 1994).
template <class U, class F>
TEXKILN_INLINE U geometric_sum(U ratio, F count) {
    const U bits = whole_bits(count);
    U sum = 0U;
    U block = 1U;  // The sum of the first 2^bit terms.
    for (int bit = 0; bit < 21; ++bit) {
        sum = select(signed_to_float(bits << (31 - bit)) < 0.0F, sum * ratio + block, sum);
        block = block * (ratio + 1U);
        ratio = ratio * ratio;
    }
    return sum;
}

}  // namespace texkiln::kernels
