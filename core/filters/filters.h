// The operations on whole planes. All give the same bits on every processor and any number of
// threads.
//
// The first three take a plane to repeat on every axis. One that should not has a margin.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/ir/filter.h"

namespace texkiln::filters {

using ir::Plane;

/// A length in texels, on each axis.
using Lengths = std::array<double, 3>;

/// Within 0.001 of a Gaussian for values in [0, 1], and never beyond the values that it is given.
void blur(Plane& plane, const Lengths& sigma);

/// Replaces each value with the distance to the nearest that is not 0, at most `limit`. That and
/// the `step` between texels are in the same units.
void distance(Plane& plane, const std::array<double, 3>& step, double limit);

/// The greatest value within an ellipsoid about each texel.
Plane dilate(const Plane& plane, const Lengths& radius);

/// Finds the islands of texels that are not 0 and share a side. Gives the `parts`, as in
/// ir::IslandPart. Ids count from 1, and all parts are 0 between islands.
std::vector<Plane> find_islands(const Plane& plane, const ir::Grid& grid,
                                std::span<const int> parts);

/// One slice with fewer texels, each the mean over its area.
Plane shrink(const Plane& plane, const ir::Box& box);

/// A copy of the texels in `box`, which the plane must hold.
Plane crop(const Plane& plane, const ir::Box& box);

}  // namespace texkiln::filters
