// Decides how an output is stored, and lowers the steps from its value to a file's channels.
#pragma once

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

}  // namespace texkiln::bake
