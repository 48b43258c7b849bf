// Threshold maps without low frequencies, by void-and-cluster.
#pragma once

#include <cstdint>
#include <vector>

namespace texkiln::filters {

enum class LayerKind { slices, frames };

/// (rank + 0.5) / count for each texel, in rows and then layers. It wraps on every axis.
///
/// Slices make one volume, which holds each rank once. Of frames, each holds each rank once, and
/// each texel's values are blue along time too. All sides are at least 1, and there are fewer than
/// 2^31 texels. Above 2^23 ranks, neighbouring ones round to the same float.
std::vector<float> blue_noise(int width, int height, int layers, LayerKind kind,
                              std::uint32_t seed);

}  // namespace texkiln::filters
