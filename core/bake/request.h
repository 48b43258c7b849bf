// What a user asks to be baked.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/argument.h"
#include "core/preset/overrides.h"

namespace texkiln::bake {

/// Each option is kept as it was typed, so that an error in it can point there.
struct Request {
    std::string preset;  ///< A file, "-" or a built-in name.
    preset::Overrides overrides;
    std::optional<Argument> out;
    std::vector<Argument> outputs;  ///< All of them if empty.
    std::optional<Argument> format;
    std::optional<Argument> depth;
    std::optional<Argument> compress;
    std::optional<Argument> crop;
};

}  // namespace texkiln::bake
