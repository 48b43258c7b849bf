// How the shading languages differ.
#pragma once

#include <string_view>

namespace texkiln::gpu {

/// In a pattern, each "$" stands for the next operand.
struct Dialect {
    std::string_view precise;  ///< Goes before a float's declaration, to forbid reordering.
    std::string_view bits_of;
    std::string_view from_bits;
    std::string_view fma;
    std::string_view vector;  ///< The name of a vector of floats, less its size.
    std::string_view words;   ///< A vector of four words.
};

/// For our own compute shaders.
constexpr Dialect glsl_430 = {
    "precise ", "floatBitsToUint($)", "uintBitsToFloat($)", "fma($, $, $)", "vec", "uvec4"};

/// For engines, down to GLSL 3.30 and ES 3.00, which lack `precise` and `fma`.
constexpr Dialect portable_glsl = {
    "TK_PRECISE ", "floatBitsToUint($)", "uintBitsToFloat($)", "($ * $ + $)", "vec", "uvec4"};

constexpr Dialect hlsl = {"precise ", "asuint($)", "asfloat($)", "mad($, $, $)", "float", "uint4"};

}  // namespace texkiln::gpu
