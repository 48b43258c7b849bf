// Finds where a NaN or an infinity in a result came from.
#pragma once

#include <span>

#include "core/cpu/simd.h"
#include "core/ir/program.h"

namespace texkiln::cpu {

/// Throws an Error that names the operation to blame if a result is not finite at one of the texels
/// where `columns` and `rows` cross.
void check_finite(const ir::Program& program, const Simd& simd, const ir::Moment& moment,
                  std::span<const float> columns, std::span<const float> rows);

}  // namespace texkiln::cpu
