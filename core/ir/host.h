// The part of a program that the host computes: constants, and values that vary only by moment.
#pragma once

#include <span>
#include <vector>

#include "core/ir/program.h"

namespace texkiln::ir {

/// The type of what `op` returns. Not for constants, which come in every type.
Type result_type(Op op);

/// A pointwise or wide operation on known operands. A double holds a value of any type exactly.
double compute(Op op, std::span<const double> operands);

/// The value of each uniform instruction, by its id. Other entries are 0.
std::vector<double> uniform_values(const Program& program, const Moment& moment);

}  // namespace texkiln::ir
