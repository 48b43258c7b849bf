// Colour LUTs: a preset's mapping of colours, baked over a lattice of them.
//
// A preset reads the colour to map from its node `input`. The lattice is a volume with red along x,
// green along y and blue along z, and entry i of N stands for the sRGB-encoded value i / (N - 1).
#pragma once

#include <string_view>

#include "core/bake/request.h"

namespace texkiln::bake {

constexpr std::string_view input_node = "input";

/// Whether the request names a layout that only a colour LUT has: `.cube`, or a strip.
bool names_color_lut(const Request& request);

/// Whether it bakes one, given whether its preset has a node `input`.
bool is_color_lut(const Request& request, bool has_input);

/// If it bakes one, moves the preset onto the lattice. This comes before the request's overrides.
/// Returns the node that the lattice replaces. Throws an Error if the preset or the options do not
/// suit that.
std::optional<preset::Json> use_lattice_if_wanted(const Request& request, preset::Preset& preset);

/// Whether green rises from the bottom of a strip. Throws an Error unless it names an engine.
bool rises_upward(const Argument& strip);

}  // namespace texkiln::bake
