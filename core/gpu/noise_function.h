// Prints a noise kernel as a shader function that loops over octaves.
#pragma once

#include <string>

#include "core/gpu/dialect.h"
#include "core/ir/program.h"

namespace texkiln::gpu {

/// `float name(int first, int count, float jitter, float x0, ...)`, which sums `count` octaves from
/// the row `first` of the array `table`.
std::string noise_function(const ir::Noise& noise, const Dialect& dialect, const std::string& name,
                           const std::string& table);

}  // namespace texkiln::gpu
