// The texels that a program is baked on.
#pragma once

#include <array>

#include "core/ir/plane.h"

namespace texkiln::ir {

struct Grid {
    std::array<int, 3> size = {1, 1, 1};
    std::array<int, 3> period = {1, 1, 1};   ///< After how many texels it repeats, if it wraps.
    std::array<double, 3> step = {1, 1, 1};  ///< Between texels, in units of `p`.
    std::array<double, 3> origin = {};
    int dimensions = 2;
    int frames = 1;
    bool wraps = false;

    Box image() const { return {.size = size}; }
    Box tile() const { return {.size = wraps ? period : size}; }
};

}  // namespace texkiln::ir
