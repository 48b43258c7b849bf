// Renders what a plan finds stale.
#pragma once

#include <functional>

#include "core/batch/plan.h"

namespace texkiln::batch {

/// Any thread may call these, but one at a time.
struct Observer {
    std::function<void(double share_done)> progress;
    std::function<void(std::size_t job)> failed;
};

/// Marks the parts that it writes, and the jobs that fail. Other processes may be at work on the
/// same files: what they finish is not done again, unless under `force`.
void run(const Manifest& manifest, Plan& plan, bool force, const Observer& observer);

}  // namespace texkiln::batch
