// Lends costly objects to threads, and keeps them for the next borrower.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace texkiln {

template <class Item>
class Pool {
public:
    /// An idle item, or else a new one made from `arguments`. It returns when the last copy of the
    /// pointer dies, which must be before the pool does.
    template <class... Arguments>
    std::shared_ptr<Item> borrow(const Arguments&... arguments) {
        std::unique_ptr<Item> item = take_idle();
        if (!item) item = std::make_unique<Item>(arguments...);
        return {item.release(), [this](Item* returned) {
                    const std::lock_guard lock(mutex_);
                    idle_.emplace_back(returned);
                }};
    }

private:
    std::unique_ptr<Item> take_idle() {
        const std::lock_guard lock(mutex_);
        if (idle_.empty()) return nullptr;
        std::unique_ptr<Item> item = std::move(idle_.back());
        idle_.pop_back();
        return item;
    }

    std::mutex mutex_;
    std::vector<std::unique_ptr<Item>> idle_;
};

}  // namespace texkiln
