#include "core/batch/in_turn.h"

#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <atomic>

#include "core/bake/threads.h"

namespace texkiln::batch {

void in_turn(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto serve = [&] {
        for (std::size_t i = 0; (i = next++) < count;) {
            // Or a thread that waits inside one job could start on all the rest.
            tbb::this_task_arena::isolate([&] { work(i); });
        }
    };
    tbb::task_group group;
    const std::size_t threads = std::min<std::size_t>(bake::thread_count(0), count);
    bake::dispersed([&] {
        for (std::size_t i = 1; i < threads; ++i) group.run(serve);
        group.run_and_wait(serve);
    });
}

}  // namespace texkiln::batch
