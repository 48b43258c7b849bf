// Gives the render pipeline its samples from a GPU.
#pragma once

#include <memory>
#include <vector>

#include "core/bake/band_source.h"
#include "core/gpu/compute_shader.h"
#include "core/gpu/device.h"

namespace texkiln::bake {

/// One store for each target.
std::vector<gpu::Store> stores_for(const Job& job);

/// Opens a device, which throws gpu::Unavailable if there is none, and compiles. The strips must be
/// asked for roughly in order, and each once. The job must outlive the source.
std::unique_ptr<BandSource> gpu_source(const Job& job, const gpu::DeviceChoice& choice,
                                       bool statistics);

}  // namespace texkiln::bake
