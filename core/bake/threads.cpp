#include "core/bake/threads.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <optional>

namespace texkiln::bake {

int thread_count(int requested) {
    return requested > 0 ? requested : tbb::this_task_arena::max_concurrency();
}

void with_threads(int requested, const std::function<void()>& work) {
    if (thread_count(requested) == thread_count(0)) return work();
    // The scheduler keeps to one thread for each core unless it is told otherwise.
    std::optional<tbb::global_control> allowance;
    if (requested > std::max(thread_count(0), tbb::info::default_concurrency())) {
        allowance.emplace(tbb::global_control::max_allowed_parallelism, requested);
    }
    tbb::task_arena(requested).execute(work);
}

}  // namespace texkiln::bake
