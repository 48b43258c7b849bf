// Puts what nodes state about themselves into words.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/nodes/node.h"

namespace texkiln::nodes {

struct InputReference {
    std::string name;
    std::string doc;
    std::string takes;
    std::string fallback;  ///< Empty if it is required.
};

std::vector<InputReference> input_references(const NodeType& type);

/// Empty if it has only one.
std::vector<Result> results_of(const NodeType& type);

/// The text of docs/nodes.md.
std::string markdown_reference(std::span<const NodeType> types);

}  // namespace texkiln::nodes
