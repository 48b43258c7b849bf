// An option as plain data, for the command line, a batch's manifest and the manual page alike.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/argument.h"

namespace texkiln {

struct Option {
    /// A flag, an option given once or many times, or one or many positional arguments.
    using Target = std::variant<bool*, std::optional<Argument>*, std::vector<Argument>*,
                                std::string*, std::vector<std::string>*>;

    std::string names;  ///< "-o,--out", or "PRESET" for a positional argument.
    std::string form;   ///< What its value looks like: "N|WxH".
    std::string help;
    Target target;
    bool required = false;

    bool is_positional() const { return !names.starts_with('-'); }

    /// "--out", or "PRESET".
    std::string long_name() const { return names.substr(names.find(',') + 1); }
};

using Options = std::vector<Option>;

}  // namespace texkiln
