// Times two pieces of work side by side.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "core/base/stopwatch.h"

namespace texkiln::bench {

struct Race {
    double ours;  ///< Median seconds.
    double theirs;
};

/// The two take turns, so that a change in the machine's speed falls on both.
inline Race race(const std::function<void()>& ours, const std::function<void()>& theirs) {
    constexpr std::size_t fewest_rounds = 7;
    constexpr double least_seconds = 0.3;
    std::vector<double> our_times;
    std::vector<double> their_times;
    for (const Stopwatch all; our_times.size() < fewest_rounds || all.seconds() < least_seconds;) {
        Stopwatch clock;
        ours();
        our_times.push_back(clock.lap());
        theirs();
        their_times.push_back(clock.lap());
    }
    std::ranges::sort(our_times);
    std::ranges::sort(their_times);
    return {our_times[our_times.size() / 2], their_times[their_times.size() / 2]};
}

}  // namespace texkiln::bench
