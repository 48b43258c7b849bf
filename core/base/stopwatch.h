#pragma once

#include <chrono>
#include <utility>

namespace texkiln {

/// Measures wall time from its making.
class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

    /// Returns the seconds so far, and starts again.
    double lap() { return std::exchange(*this, {}).seconds(); }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace texkiln
