// Gives the render pipeline its samples from a GPU.
#pragma once

#include <memory>
#include <vector>

#include "core/bake/band_source.h"
#include "core/bake/gpu_contexts.h"
#include "core/gpu/compute_shader.h"

namespace texkiln::bake {

/// One store for each target.
std::vector<gpu::Store> stores_for(const Job& job);

/// Compiles, or throws gpu::Unavailable if the context has no device. The strips must be
/// asked for roughly in order, and each once. The job must outlive the source.
std::unique_ptr<BandSource> gpu_source(const Job& job, std::shared_ptr<GpuContext> context,
                                       bool statistics);

}  // namespace texkiln::bake
