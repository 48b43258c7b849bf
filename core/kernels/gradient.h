// The slope of a noise at a lattice point.
#pragma once

#include <array>

#include "core/kernels/maths.h"

namespace texkiln::kernels {

/// Axes are taken in pairs, each with one of the eight vectors (±1, ±1/2) and (±1/2, ±1); an axis
/// left over gets ±sqrt(5/8). So all gradients have one length, no axis is favoured, and none needs
/// a table. In one dimension, where that would leave only two slopes, the slope is uniform in
/// [-1, 1].
template <class L, int N>
TEXKILN_INLINE std::array<typename L::F, N> gradient(typename L::U hash) {
    using U = typename L::U;
    // 1 and 1/2 differ only in the lowest bit of the exponent.
    constexpr unsigned sign_and_size = sign_bit | 0x00800000U;
    constexpr unsigned one = 0x3F800000U;
    constexpr unsigned half = 0x3F000000U;
    constexpr unsigned root_five_eighths = 0x3F4A62C2U;

    std::array<typename L::F, N> slope;
    for (int pair = 0; pair < N / 2; ++pair) {
        const U bits = pair == 0 ? hash : hash << 2;
        slope[2 * pair] = from_bits((bits & sign_and_size) ^ half);
        // The carry moves an unused bit into the sign and leaves the size bit alone.
        slope[2 * pair + 1] = from_bits(((bits + 0x40000000U) & sign_and_size) ^ one);
    }
    if constexpr (N == 3) slope[2] = from_bits(((hash << 2) & sign_bit) | root_five_eighths);
    if constexpr (N == 1) slope[0] = signed_to_float(hash) * 0x1p-31F;
    return slope;
}

}  // namespace texkiln::kernels
