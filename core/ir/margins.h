// Decides which texels each plane must hold.
#pragma once

#include <span>
#include <vector>

#include "core/ir/program.h"

namespace texkiln::ir {

constexpr double most_plane_texels = 0x1p30;

/// The texels that a local filter needs in order to compute those of `box`.
Box with_margin(const Box& box, const Filter& filter, const Grid& grid);

/// A box for each plane, which is empty unless the `results` need it. Where the grid wraps that is
/// one tile. Otherwise it is whatever is read of the plane, however far outside the image, so that
/// neighbouring chunks meet. Throws an Error if a plane would be too large.
std::vector<Box> boxes_for(const Program& program, std::span<const Id> results);

}  // namespace texkiln::ir
