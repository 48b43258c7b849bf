// Decides which files a job writes, in what format, and how its layers are shared among them.
#pragma once

#include <optional>
#include <string_view>

#include "core/bake/paths.h"
#include "core/bake/request.h"
#include "core/image/atlas.h"

namespace texkiln::bake {

struct Layout {
    PathPattern paths;
    Span where;  ///< Of the path.
    /// Without what depends on the output. Its slices and frames are those in one file.
    image::FileSpec spec;
    std::optional<image::Atlas> atlas;
    bool is_color_lut = false;

    /// What a file is like, given what each of its layers is like.
    image::FileSpec file_for(const image::FileSpec& layers) const;
};

/// For `outputs` outputs of this size, whose files are called `name` by default.
Layout choose_layout(const Request& request, const compile::Graph& graph, std::string_view name,
                     std::size_t outputs, int width, int height);

}  // namespace texkiln::bake
