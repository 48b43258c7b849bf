// What a user asks to be baked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/argument.h"
#include "core/compile/graph.h"
#include "core/preset/library.h"
#include "core/preset/overrides.h"

namespace texkiln::bake {

/// Each option is kept as it was typed, so that an error in it can point there.
struct Request {
    std::string preset;               ///< A file, "-" or a built-in name.
    std::optional<Argument> formula;  ///< In `x`, for a LUT, in place of a preset.
    preset::Overrides overrides;
    std::optional<Argument> out;
    std::vector<Argument> outputs;  ///< All of them if empty.
    std::optional<Argument> format;
    std::optional<Argument> depth;
    std::optional<Argument> compress;
    std::optional<Argument> crop;
    std::optional<Argument> atlas;
    std::optional<Argument> fps;
    std::optional<Argument> strip;
    bool mips = false;
    bool lut = false;  ///< Whether a preset that maps colours is to be baked as a table.
};

struct OpenPreset {
    preset::Found found;
    preset::Preset preset;  ///< With the overrides applied.
    std::optional<std::filesystem::path>
        sample;  ///< An image that a colour LUT's lattice replaces.
};

OpenPreset open_preset(const Request& request);

/// The files that a request reads, as far as they can be told if it is faulty.
std::vector<std::filesystem::path> files_named_by(const Request& request);

/// The indices of the outputs that the request names, or else of all.
std::vector<int> chosen_outputs(const Request& request, const compile::Graph& graph);

}  // namespace texkiln::bake
