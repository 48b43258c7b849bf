// Shares the rows, columns and pillars of a plane among threads.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/ir/plane.h"

namespace texkiln::filters {

/// Calls `work(first, end)` for ranges that make up 0 to `count`, on the caller's threads. `texels`
/// is how many each item has, since little work is not worth sharing.
void share(int count, std::size_t texels, const std::function<void(int first, int end)>& work);

constexpr int bundle_width = 16;

/// The values at one place along several lines that run side by side.
struct alignas(64) Lanes : std::array<float, bundle_width> {};

/// Calls `work(lane)` for each lane, in a loop that becomes vector instructions.
template <class Work>
void each_lane(Work work) {
    // Left alone, GCC unrolls it all before it tries to vectorise, and then fails on comparisons.
#pragma GCC unroll 4
    for (int lane = 0; lane < bundle_width; ++lane) work(lane);
}

/// Has `work` change every line along `axis`, a bundle at a time. Its second argument is as long as
/// the first, for its own use.
void for_each_bundle(ir::Plane& plane, int axis,
                     const std::function<void(std::span<Lanes>, std::span<Lanes>)>& work);

}  // namespace texkiln::filters
