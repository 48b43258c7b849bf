// Fills a node's inputs from its JSON.
#pragma once

#include "core/compile/constants.h"
#include "core/compile/graph.h"

namespace texkiln::compile {

/// Sets `bound.node` and `bound.reads`. The graph needs its params and all its names.
void bind_node(const preset::Json& json, const Graph& graph, Constants& constants,
               GraphNode& bound);

}  // namespace texkiln::compile
