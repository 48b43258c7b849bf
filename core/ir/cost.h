// Rough counts of the work in a program, for planning. They are good to within a factor of a few.
#pragma once

#include "core/ir/program.h"

namespace texkiln::ir {

struct Cost {
    double size = 0;        ///< Arithmetic operations in its code.
    int repeats = 1;        ///< How often that code runs for one texel.
    double loop_turns = 0;  ///< The most turns that its loops plausibly take for one texel.
};

Cost cost_of(const Program& program, const Instruction& instruction);

/// Operations for one texel, where nothing is shared between texels, as on a GPU.
double operations_per_texel(const Program& program);

/// Likewise on the CPU, which shares what it can along rows and columns.
double shared_operations_per_texel(const Program& program);

}  // namespace texkiln::ir
