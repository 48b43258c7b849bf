#include "core/base/range.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/text.h"

namespace texkiln {

void Range::check(double value, std::string_view name, const Span& where) const {
    if (value >= min && value <= max && (!whole || value == std::floor(value))) return;
    throw Error(where,
                fmt::format("{} must be {}, not {:.10g}", in_quotes(name), to_string(), value));
}

std::string Range::to_string() const {
    const std::string_view noun = whole ? "a whole number" : "a number";
    if (std::isinf(min) && std::isinf(max)) return std::string(noun);
    if (std::isinf(max)) return fmt::format("{} of at least {:.10g}", noun, min);
    if (std::isinf(min)) return fmt::format("{} of at most {:.10g}", noun, max);
    return fmt::format("{} from {:.10g} to {:.10g}", noun, min, max);
}

double Range::read(const Argument& argument, std::string_view name) const {
    const double value = argument.number();
    check(value, name, argument.where);
    return value;
}

}  // namespace texkiln
