#include "core/bake/threads.h"

#include <sched.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_scheduler_observer.h>

#include <optional>
#include <utility>

namespace texkiln::bake {
namespace {

/// Linux may start a thread on its creator's core, and take 10 ms to move it to an idle one. That
/// is much of a short render, so a new worker that finds itself there moves at once. It is not
/// pinned.
class Disperser final : public tbb::task_scheduler_observer {
public:
    Disperser() { observe(true); }
    Disperser(const Disperser&) = delete;
    Disperser& operator=(const Disperser&) = delete;
    ~Disperser() override { observe(false); }

    void on_scheduler_entry(bool is_worker) override {
        thread_local bool is_new = true;
        if (!is_worker || !std::exchange(is_new, false) || sched_getcpu() != home_) return;
        cpu_set_t allowed;
        if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
        cpu_set_t others = allowed;
        CPU_CLR(home_, &others);
        if (sched_setaffinity(0, sizeof others, &others) == 0)
            sched_setaffinity(0, sizeof allowed, &allowed);
    }

private:
    int home_ = sched_getcpu();
};

}  // namespace

int thread_count(int requested) {
    return requested > 0 ? requested : tbb::this_task_arena::max_concurrency();
}

void dispersed(const std::function<void()>& work) {
    const Disperser disperser;
    work();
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
