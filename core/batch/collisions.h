// Finds files that a batch would write twice, or both read and write.
#pragma once

#include "core/batch/plan.h"

namespace texkiln::batch {

/// Throws an Error for the first one, however its paths are spelt.
void check_for_collisions(const Manifest& manifest, const Plan& plan,
                          const std::optional<Argument>& depfile);

}  // namespace texkiln::batch
