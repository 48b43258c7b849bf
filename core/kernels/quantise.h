// From floats to the numbers that files store.
#pragma once

#include "core/kernels/maths.h"

namespace texkiln::kernels {

constexpr float largest_half = 65504.0F;

/// The nearest of the codes 0 to `top`, saturating, in the low 16 bits. Ties round up.
template <class F>
TEXKILN_INLINE auto unorm_code(F x, float top) {
    return whole_bits(floor(clamp<F>(x, 0.0F, 1.0F) * top + 0.5F)) & 0xFFFFU;
}

/// The nearest IEEE half, saturating, in the low 16 bits. Ties round to even.
template <class F>
TEXKILN_INLINE auto half_code(F x) {
    const F size = min(abs(x), largest_half);
    const auto bits = bits_of(size);
    // Rebias the exponent from 127 to 15, and round away the 13 bits that a half lacks.
    const auto normal = (bits + (0xC8000000U + 0xFFFU) + ((bits >> 13) & 1U)) >> 13;
    const auto subnormal = whole_bits(size * 0x1p24F);
    return (select(size < 0x1p-14F, subnormal, normal) & 0x7FFFU) | ((bits_of(x) >> 16) & 0x8000U);
}

}  // namespace texkiln::kernels
