// The texels that a preview shows, small enough to keep in memory.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/bake/band_source.h"

namespace texkiln::analyze {

/// One layer of one output. Colours are linear.
struct Map {
    using Texel = std::array<float, 4>;  ///< A single channel fills three. Alpha is 1 if not given.

    std::string output;
    std::string layer;  ///< Such as "frame 8". Empty in a still image.
    int channels = 1;
    bool color = false;
    int width = 0;
    int height = 0;
    /// With channels interleaved, and room to read four at the last texel.
    std::vector<float> values;

    Texel at(int x, int y) const;

    /// Filtered and wrapping. The map covers 0 to 1.
    Texel sample(float u, float v) const;
    /// Likewise, of the first channel alone.
    float level(float u, float v) const;
};

/// The job that gives the floats that `load_maps` reads.
bake::Job job_for_preview(bake::Request request);

/// Every output at up to `most_layers` layers, spread over the job, with each output's layers
/// together. A side longer than `longest_side` is shrunk by a whole factor. Layers after the first,
/// which are only drawn small, get a quarter of that.
std::vector<Map> load_maps(const bake::Job& job, bake::BandSource& source, int most_layers,
                           int longest_side);

}  // namespace texkiln::analyze
