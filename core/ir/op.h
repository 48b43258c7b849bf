// The operations of the intermediate representation.
#pragma once

#include <cstdint>

namespace texkiln::ir {

enum class Op : std::uint8_t {
    // Pointwise operations, whose meanings are in pointwise.h. `add` is first and `unit` last.
    add,
    subtract,
    multiply,
    divide,
    negate,
    abs,
    floor,
    round_even,
    fract,
    mod,
    sqrt,
    min,
    max,
    clamp,
    mix,
    less,
    less_equal,
    equal,
    select,
    word_add,
    word_multiply,
    top_byte,
    sin,
    cos,
    asin,
    atan2,
    exp2,
    log2,
    pow,
    to_srgb,
    to_linear,
    snoise,
    geometric_sum,
    hash_float,
    hash_word,
    hash_pair,
    unit,

    // Leaves.
    constant,  ///< Of any type; the value is the instruction's `number`.
    column,    ///< The texel's x index.
    row,
    slice,
    frame,
    seed,
    argument,  ///< Of an exported function; `number` is its index. It may vary with anything.
    origin,    ///< Wide; `number` is the axis.

    // Double precision, for positions far from the origin. Only the host computes these.
    widen,
    narrow,
    wide_add,
    wide_multiply,
    wide_divide,
    wide_mod,  ///< Keeps the sign of the dividend.

    load,   ///< table[a + b] + c, where `number` indexes the program's tables.
    fetch,  ///< The plane `number` at a column and a row, filtered, in a whole slice.
    noise,  ///< `number` indexes the program's noises; NoiseOperands names the operands.
};

constexpr bool is_pointwise(Op op) {
    return op <= Op::unit;
}

enum class Type : std::uint8_t { real, word, wide };

}  // namespace texkiln::ir
