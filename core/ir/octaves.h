// Places and weighs the octaves of a noise. This is done on the host, in double precision, so that
// noise far from the origin is as good as noise near it.
#pragma once

#include <span>

#include "core/ir/program.h"
#include "core/kernels/octave.h"

namespace texkiln::ir {

/// Whether any axis has a period.
bool wraps(const Noise& noise);

kernels::Summation summation_of(const Noise& noise);

/// The table of a noise instruction, given the program's uniform values.
kernels::OctaveTable place_octaves(const Program& program, const Instruction& instruction,
                                   std::span<const double> uniforms);

}  // namespace texkiln::ir
