// The lanes of the instruction set TEXKILN_SIMD, for the files that are compiled once for each.
// All that such a file emits must depend on the lane type, because the linker could hand any other
// inline function to every CPU.
#pragma once

#ifdef TEXKILN_HIGHWAY_TARGET
#include "core/cpu/highway_lanes.h"

static_assert(HWY_TARGET == TEXKILN_HIGHWAY_TARGET, "the compiler flags select another target");
#else
#include "core/kernels/scalar_lanes.h"

namespace texkiln::cpu::TEXKILN_SIMD {
using Lanes = kernels::scalar::Lanes;
}
#endif
