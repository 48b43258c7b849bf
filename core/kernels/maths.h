// Elementary functions. They are ours because libm and GPU drivers each round their own way.
// None uses fma, so a shader computes the same bits wherever its division and root are exact.
// The polynomials are minimax fits; tests hold each function to the error stated here.
#pragma once

#include <limits>

#include "core/kernels/hash.h"
#include "core/kernels/lanes.h"

namespace texkiln::kernels {

constexpr float pi = 3.14159265358979F;
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr unsigned sign_bit = 0x80000000U;

/// Coefficients run from the constant term upward.
template <class F, class... Rest>
TEXKILN_INLINE F polynomial(F x, float constant, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return constant;
    } else {
        return polynomial(x, rest...) * x + constant;
    }
}

template <class F>
TEXKILN_INLINE F clamp(F x, F low, F high) {
    return min(max(x, low), high);
}

/// The nearest whole number, and the even one in a tie.
template <class F>
TEXKILN_INLINE F round_even(F x) {
    const F below = floor(x);
    const F rest = x - below;
    const auto is_odd = floor(below * 0.5F) < below * 0.5F;
    return select((rest > 0.5F) | ((rest == 0.5F) & is_odd), below + 1.0F, below);
}

/// sin(x - half_turns * pi), negated where `flips` is odd.
template <class F>
TEXKILN_INLINE F reduced_sine(F x, F half_turns, F flips) {
    // Cody and Waite: the parts of pi have 8 bits each, so that their multiples are exact.
    F r = x - half_turns * 3.140625F;
    r = r - half_turns * 0.00096893310546875F;
    r = r - half_turns * -1.2814998626708984e-6F;
    r = clamp<F>(r - half_turns * 1.98418716e-9F, -1.6F, 1.6F);
    const F square = r * r;
    const F tail = polynomial(square, -0.166666672F, 0.00833333004F, -0.000198407855F,
                              2.75217417e-6F, -2.335e-8F);
    const F sine = clamp<F>(r + r * square * tail, -1.0F, 1.0F);
    return from_bits(bits_of(sine) ^ (whole_bits(flips) << 31));
}

/// Within 2e-7 for |x| < 1e5. Beyond that, as if x were off by one unit in its last place.
template <class F>
TEXKILN_INLINE F sin(F x) {
    const F half_turns = floor(x * (1 / pi) + 0.5F);
    return reduced_sine(x, half_turns, half_turns);
}

/// As accurate as sin.
template <class F>
TEXKILN_INLINE F cos(F x) {
    const F flips = floor(x * (1 / pi)) + 1.0F;
    return reduced_sine(x, flips - 0.5F, flips);
}

/// Within 3e-7. NaN outside [-1, 1].
template <class F>
TEXKILN_INLINE F asin(F x) {
    // Near 1 the slope is unbounded, so use asin(x) = pi/2 - 2 asin(sqrt((1 - x) / 2)).
    const F size = abs(x);
    const auto steep = size > 0.5F;
    const F square = select(steep, (1.0F - size) * 0.5F, size * size);
    const F s = select(steep, sqrt(abs(square)), size);
    const F tail = polynomial(square, 0.166667536F, 0.0749524161F, 0.0454770997F, 0.0241475999F,
                              0.0422185659F);
    const F small = s + s * square * tail;
    const F angle = select(steep, pi / 2 - 2.0F * small, small);
    return select(size <= 1.0F, from_bits(bits_of(angle) | (bits_of(x) & sign_bit)),
                  F(not_a_number));
}

/// The angle of (x, y) in [-pi, pi], within 4e-7. The angle of (0, 0) is 0.
template <class F>
TEXKILN_INLINE F atan2(F y, F x) {
    const auto steep = abs(y) > abs(x);
    const F larger = select(steep, abs(y), abs(x));
    const F slope = select(steep, abs(x), abs(y)) / select(larger == 0.0F, F(1.0F), larger);
    const F square = slope * slope;
    const F tail = polynomial(square, -0.333331674F, 0.199941367F, -0.142142087F, 0.106789403F,
                              -0.0758057758F, 0.0435535312F, -0.0165811777F, 0.00297458889F);
    F angle = slope + slope * square * tail;
    angle = select(steep, pi / 2 - angle, angle);
    angle = select(x < 0.0F, pi - angle, angle);
    return select(y < 0.0F, -angle, angle);
}

/// Within a relative 2e-7, and exact at whole numbers. 0 below 2^-126, infinite from 2^127.5.
template <class F>
TEXKILN_INLINE F exp2(F x) {
    const F bounded = clamp<F>(x, -127.0F, 128.0F);
    const F whole = floor(bounded + 0.5F);
    const F mantissa = polynomial(bounded - whole, 1.0F, 0.693147182F, 0.240226477F, 0.0555033237F,
                                  0.00961843692F, 0.00133988739F, 0.00015353362F);
    return mantissa * from_bits((whole_bits(whole) + 127U) << 23);
}

/// Within 2e-7 or one part in 5e6, and exact at powers of two. Subnormal numbers count as 0.
template <class F>
TEXKILN_INLINE F log2(F x) {
    // Split x into 2^exponent * m with m in [sqrt(1/2), sqrt(2)).
    constexpr unsigned root_half = 0x3F3504F3U;
    const auto shifted = bits_of(x) + (0x3F800000U - root_half);
    const F exponent = signed_to_float(shifted >> 23) - 127.0F;
    const F m = from_bits((shifted & 0x007FFFFFU) + root_half);
    const F s = (m - 1.0F) / (m + 1.0F);
    const F result =
        s * polynomial(s * s, 2.88539004F, 0.961798847F, 0.576713622F, 0.431754738F) + exponent;
    const F too_small = select(x < 0.0F, F(not_a_number), F(-infinity));
    return select(x < std::numeric_limits<float>::min(), too_small,
                  select(x < infinity, result, x));
}

/// exp2(y log2 x). A negative base needs a whole exponent, and anything to the power 0 is 1.
template <class F>
TEXKILN_INLINE F pow(F x, F y) {
    const F size = exp2(y * log2(abs(x)));
    const F alternating = from_bits(bits_of(size) ^ (whole_bits(y) << 31));
    const F of_negative = select(floor(y) == y, alternating, F(not_a_number));
    return select(y == 0.0F, F(1.0F), select(x < 0.0F, of_negative, size));
}

/// The sRGB transfer function of IEC 61966-2-1, within 3e-7 on [0, 1] and exact at both ends.
template <class F>
TEXKILN_INLINE F to_srgb(F x) {
    const F curve = (exp2(log2(x) * (1 / 2.4F)) - 1.0F) * 1.055F + 1.0F;
    return select(x <= 0.0031308F, x * 12.92F, curve);
}

/// The inverse of to_srgb, and as accurate.
template <class F>
TEXKILN_INLINE F to_linear(F x) {
    const F curve = exp2(log2((x + 0.055F) / (1.0F + 0.055F)) * 2.4F);
    return select(x <= 0.04045F, x * (1 / 12.92F), curve);
}

}  // namespace texkiln::kernels
