// Evaluates a program into planes, on the CPU.
#pragma once

#include <span>

#include "core/cpu/simd.h"
#include "core/ir/program.h"

namespace texkiln::filters {

/// Fills one plane for each result. They all have one box. Returns whether all values are finite.
bool store(const ir::Program& program, const cpu::Simd& simd, const ir::Moment& moment,
           std::span<ir::Plane> planes);

}  // namespace texkiln::filters
