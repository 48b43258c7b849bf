// Decides how an output is stored, and lowers the steps from its value to a file's channels.
#pragma once

#include <optional>
#include <vector>

#include "core/bake/layout.h"
#include "core/compile/lowering.h"

namespace texkiln::bake {

struct Storage {
    image::FileSpec spec;                 ///< Of its layers, before any atlas.
    std::vector<nodes::Scalar> channels;  ///< sRGB-encoded, dithered and padded as need be.
};

/// Throws an Error if the layout's format cannot hold the output.
Storage choose_storage(const Request& request, const Layout& layout, compile::Lowering& lowering,
                       int output);

/// `requested` if given; else the output's own, or float in place of an integer depth that a float
/// format lacks; else the format's default. Throws an Error if the format lacks it.
image::Depth choose_depth(const image::Format& format, const std::optional<Argument>& requested,
                          const preset::Output& output);

/// The values to quantise: sRGB-encoded, dithered and padded as the output and the format demand.
std::vector<nodes::Scalar> stored_channels(compile::Lowering& lowering, int output,
                                           const image::Format& format, image::Depth depth);

}  // namespace texkiln::bake
