// The texels to analyse, from a preset or from an image file.
#pragma once

#include <string>
#include <vector>

#include "core/analyze/plane.h"
#include "core/bake/request.h"

namespace texkiln::analyze {

constexpr int largest_spectrum_side = 2048;
constexpr int largest_frame_side = 256;
constexpr int most_frames = 128;

struct Channel {
    Plane first;                ///< The whole of the first layer.
    std::vector<Plane> frames;  ///< The corner of each frame or, in a still volume, of each slice.
};

struct Subject {
    std::string name;
    std::vector<Channel> channels;
    std::vector<std::filesystem::path> inputs;  ///< The files that it was made from.
};

/// The request's `preset` may be an image, if it has an image's extension. Of a preset, one output
/// is taken, as it would go into a PNG but before rounding.
Subject load_subject(const bake::Request& request);

}  // namespace texkiln::analyze
