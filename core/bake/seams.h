// Holds a preset to its word when it says that it tiles or loops.
#pragma once

#include "core/bake/job.h"
#include "core/cpu/simd.h"

namespace texkiln::bake {

/// Throws an Error that names the node to blame if a target has a seam. It costs a few thousand
/// texels for each axis, whatever the size.
void check_seams(const Job& job, const cpu::Simd& simd);

}  // namespace texkiln::bake
