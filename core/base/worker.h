// A thread of its own, for work that must always run on the same one.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace texkiln {

class Worker {
public:
    /// Queues `task` behind the earlier ones. Its result or its exception goes to the future.
    template <class Task>
    auto run(Task task) {
        const auto packaged =
            std::make_shared<std::packaged_task<decltype(task())()>>(std::move(task));
        auto future = packaged->get_future();
        const std::lock_guard lock(mutex_);
        queue_.emplace_back([packaged] { (*packaged)(); });
        wake_.notify_one();
        return future;
    }

private:
    void serve(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (wake_.wait(lock, stop, [this] { return !queue_.empty(); })) {
            const std::function<void()> task = std::move(queue_.front());
            queue_.pop_front();
            lock.unlock();
            task();
            lock.lock();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<std::function<void()>> queue_;
    std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

}  // namespace texkiln
