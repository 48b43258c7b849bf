// Bounds the values of a program, by interval arithmetic, to tell which texels of a plane it reads.
#pragma once

#include <limits>
#include <vector>

#include "core/ir/program.h"

namespace texkiln::ir {

struct Interval {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
};

class Intervals {
public:
    /// The program must outlive it.
    explicit Intervals(const Program& program);

    /// Bounds on each instruction over the texels of `box` and all frames, at the grid's origin.
    /// They hold up to rounding, and may be far wider than the truth.
    std::vector<Interval> over(const Box& box) const;

private:
    const Program& program_;
    std::vector<Interval> anywhere_;
};

}  // namespace texkiln::ir
