#include "core/nodes/schema.h"

#include <fmt/format.h>

namespace texkiln::nodes {

void PerAxis::check(int dimensions, std::string_view name) const {
    if (values.size() <= 1 || std::ssize(values) == dimensions) return;
    throw Error(span, fmt::format("'{}' has {} numbers, but the position has {}", name,
                                  values.size(), dimensions));
}

}  // namespace texkiln::nodes
