// Bounds on a number, both inclusive.
#pragma once

#include <string>
#include <string_view>

#include "core/base/argument.h"
#include "core/base/error.h"

namespace texkiln {

struct Range {
    double min;
    double max;
    bool whole = false;

    /// Throws an Error at `where` unless `value` is in range. `name` is what it was given for.
    void check(double value, std::string_view name, const Span& where) const;

    /// The number in `argument`, checked likewise.
    double read(const Argument& argument, std::string_view name) const;

    /// "a whole number from 1 to 32".
    std::string to_string() const;
};

}  // namespace texkiln
