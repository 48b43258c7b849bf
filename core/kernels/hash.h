// Integer hashes, from which every random value comes.
#pragma once

#include "core/kernels/lanes.h"

namespace texkiln::kernels {

/// A bijection in which every input bit reaches every output bit: Chris Wellons's "lowbias32".
template <class U>
TEXKILN_INLINE U scramble(U x) {
    x = (x ^ (x >> 16)) * 0x7FEB352DU;
    x = (x ^ (x >> 15)) * 0x846CA68BU;
    return x ^ (x >> 16);
}

/// A hash of one word. Zero is an input like any other.
template <class U>
TEXKILN_INLINE U hash_word(U x) {
    return scramble(x + 0x9E3779B9U);
}

/// A hash of two hashes. Chain it to hash a list, in which order then matters.
template <class U>
TEXKILN_INLINE U hash_pair(U state, U next) {
    return hash_word(state ^ next);
}

/// Uniform in [0, 1), from the top 24 bits.
template <class U>
TEXKILN_INLINE auto unit_float(U hash) {
    return signed_to_float(hash >> 8) * 0x1p-24F;
}

/// A word whose low bits are those of the whole number `x`, for |x| < 2^22. Unlike a conversion
/// instruction, it gives the same answer on every processor for any other `x` too.
template <class F>
TEXKILN_INLINE auto whole_bits(F x) {
    return bits_of(x + 0x1.8p23F);
}

}  // namespace texkiln::kernels
