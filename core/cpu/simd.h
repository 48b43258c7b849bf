// Chooses an instruction set at run time. All of them compute the same bits.
#pragma once

#include <span>
#include <string_view>

namespace texkiln::cpu {

struct Routines;

struct Simd {
    std::string_view name;
    const Routines* routines;
};

/// What this processor can run, the fastest first and "portable" last.
std::span<const Simd> available_simd();

/// One of those by name, or the fastest for "auto". Throws an Error for any other name.
const Simd& simd_named(std::string_view name);

}  // namespace texkiln::cpu
