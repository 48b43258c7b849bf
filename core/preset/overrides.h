// Values that a command line puts in place of a preset's own.
#pragma once

#include <optional>
#include <vector>

#include "core/base/argument.h"
#include "core/preset/preset.h"

namespace texkiln::preset {

struct Overrides {
    std::optional<Argument> size;  ///< N, WxH or WxHxD. N scales the longest axis.
    std::optional<Argument> origin;
    std::optional<Argument> seed;
    std::optional<Argument> frames;
    std::optional<Argument> samples;
    std::vector<Argument> params;  ///< Each is NAME=VALUE. The last for a name wins.
};

/// Also settles the size of a preset that takes it from an image.
void apply(const Overrides& overrides, Preset& preset);

}  // namespace texkiln::preset
