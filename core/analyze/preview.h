// The pictures that `texkiln preview` writes.
#pragma once

#include "core/analyze/preview_maps.h"
#include "core/image/drawing.h"

namespace texkiln::analyze {

/// Every output, a 2x2 repeat and, for a material, a lit sphere, with labels. The largest panels
/// are `side` pixels square. The job must come from `job_for_preview`.
image::Drawing draw_preview(const bake::Job& job, bake::BandSource& source, int side);

/// The sphere alone. Throws an Error if the job has no material.
image::Drawing draw_sphere(const bake::Job& job, bake::BandSource& source, int side);

}  // namespace texkiln::analyze
