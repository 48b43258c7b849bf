// An option's value, as the user typed it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"

namespace texkiln {

struct Argument {
    Argument(std::string option, std::string value);

    std::string text;
    Span where;

    /// The numbers in the text, with any one of `separators` between them. Throws an Error that
    /// says it expected `form` unless there are `fewest` to `most`.
    std::vector<double> numbers(std::string_view separators, std::size_t fewest, std::size_t most,
                                std::string_view form) const;

    double number() const { return numbers("", 1, 1, "a number")[0]; }
};

}  // namespace texkiln
