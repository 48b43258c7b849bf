// The grid of texels that a preset is baked on, and where it lies in space and time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/base/range.h"

namespace texkiln::preset {

constexpr Range size_range = {1, 1 << 20, true};
constexpr Range frames_range = {1, 1 << 20, true};
constexpr Range samples_range = {1, 64, true};
constexpr Range seed_range = {0, 4294967295.0, true};
constexpr Range origin_range = {-1e15, 1e15};

struct Canvas {
    std::array<int, 3> size = {1024, 1024, 1};
    int dimensions = 2;    ///< 3 in a volume.
    bool corners = false;  ///< Whether the outer texels lie on the border, not half a texel inside.
    std::vector<double> given_extent;  ///< None, one for the longer side, or one for each axis.
    std::array<double, 3> origin = {};
    std::uint32_t seed = 0;
    bool tile = false;
    int frames = 1;
    bool loop = false;
    int samples = 1;  ///< In each texel.

    bool is_animated() const { return frames > 1 || loop; }

    /// How often each node is lowered: for each sample, and once at the texel's centre.
    int copies() const { return samples == 1 ? 1 : samples + 1; }

    /// The distance from border to border, in texels.
    int span(int axis) const { return corners ? std::max(size[axis] - 1, 1) : size[axis]; }

    /// The distance from the border to the first texel, in texels.
    double inset() const { return corners ? 0 : 0.5; }

    /// The distance from border to border, in units of `p`. Texels are square unless it was given.
    double extent(int axis) const {
        const auto given = std::ssize(given_extent);
        if (given > 1 && axis < given) return given_extent[axis];
        const double reference = given > 1 ? span(0) : std::max(span(0), span(1));
        return (given > 0 ? given_extent[0] : 1) * span(axis) / reference;
    }

    /// The distance between texels, in units of `p`.
    double step(int axis) const { return extent(axis) / span(axis); }
};

}  // namespace texkiln::preset
