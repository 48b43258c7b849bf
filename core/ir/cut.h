// Cuts the program for some results out of all that was built, and divides it into passes.
#pragma once

#include <span>

#include "core/ir/program.h"

namespace texkiln::ir {

/// Where a program will be evaluated.
enum class Sampling {
    at_texels,  ///< So it may read a value that an earlier pass stored, and not compute it again.
    anywhere,
};

/// The program that computes `results`, without what they do not need. Planes are sized for
/// `others` too, so that a result has the same bits whichever of those are computed with it.
Program cut_program(const Program& whole, std::span<const Id> results, std::span<const Id> others,
                    Sampling sampling);

}  // namespace texkiln::ir
