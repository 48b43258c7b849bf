// Shares jobs among the threads.
#pragma once

#include <cstddef>
#include <functional>

namespace texkiln::batch {

/// Calls `work` for each index below `count`, starting them in order, one on each thread at a time.
/// A thread that finds none left helps with the parallel loops inside the others.
void in_turn(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace texkiln::batch
