#pragma once

namespace texkiln {

/// How many pieces of `size` it takes to hold `count`, which is not negative.
template <class Whole>
constexpr Whole divide_up(Whole count, Whole size) {
    return (count + size - 1) / size;
}

}  // namespace texkiln
