// Every type of node.
#pragma once

#include <span>
#include <string_view>

#include "core/nodes/node.h"

namespace texkiln::nodes {

std::span<const NodeType> catalogue();

/// The type of this name, in any letter case. Throws an Error if there is none.
const NodeType& node_type_named(std::string_view name);

/// For hints: the type that has this name here or in other tools, or null.
const NodeType* node_type_meant_by(std::string_view name);

}  // namespace texkiln::nodes
