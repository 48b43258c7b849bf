// Finds where a NaN or an infinity in an output came from.
#pragma once

#include <span>

#include "core/bake/band_source.h"

namespace texkiln::bake {

/// Throws an Error that names the operation to blame if a target is not finite at one of the texels
/// where `columns` and `rows` cross.
void check_finite(const Job& job, const cpu::Simd& simd, std::int64_t layer,
                  std::span<const float> columns, std::span<const float> rows);

/// Throws that Error for a strip in which a back end has found such a value.
[[noreturn]] void refuse_not_finite(const Job& job, const Strip& strip);

}  // namespace texkiln::bake
