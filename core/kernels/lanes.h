// The contract between kernels and back ends.
//
// A kernel is a template over a lane type `L`, which stands for some number of texels at once: a
// SIMD vector, one plain float, or the text of a shader. `L` provides
//
//   L::F, L::U, L::M     Floats, 32-bit words and masks. F and U convert from plain numbers.
//   + - * / < <= > ==    On F, rounded as IEEE 754 says and never fused.
//   + * ^ & | << >>      On U, wrapping. Shift counts are plain ints.
//   & | !                On M.
//   select(m, a, b)      `a` where the mask holds, else `b`.
//   min(a, b), max(a, b) By compare and select, so `a` if either is NaN.
//   abs, floor, sqrt
//   fma(a, b, c)         Fused on every CPU; a GPU may round twice. Use it only on values within
//                        a lattice cell, where that cannot grow into a visible difference.
//   fnma(a, b, c)        Likewise, c - a * b.
//   bits_of, from_bits   Between F and U, bit for bit.
//   signed_to_float(u)   The word as a two's-complement number.
//   L::when(m, body)     Runs `body` if the mask holds in any lane.
//   L::repeat(a, b, body)  Runs `body(i)` for each whole `i`, an F, from `a` to `b` inclusive.
//   L::Variable<T>       What a body of `when` or `repeat` may assign to.
//
// Plain C++ control flow in a kernel depends on settings only, and is unrolled in a shader.
#pragma once

// Kernels are small functions whose values must stay in registers.
#define TEXKILN_INLINE [[gnu::always_inline]] inline
#define TEXKILN_INLINE_LAMBDA __attribute__((always_inline))

namespace texkiln::kernels {

/// Control flow for lanes that compute at once, as opposed to those that print a shader.
template <class F>
struct ImmediateControl {
    template <class T>
    using Variable = T;

    template <class M, class Body>
    TEXKILN_INLINE static void when(M mask, Body&& body) {
        if (any(mask)) body();
    }

    template <class Body>
    TEXKILN_INLINE static void repeat(int first, int last, Body&& body) {
#pragma GCC unroll 1
        for (int i = first; i <= last; ++i) body(F(static_cast<float>(i)));
    }
};

}  // namespace texkiln::kernels
