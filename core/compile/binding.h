// Fills a node's inputs from its JSON.
#pragma once

#include "core/compile/constants.h"
#include "core/compile/graph.h"

namespace texkiln::compile {

/// The preset whose nodes are being bound. Its graph has its params and all its names.
struct Binding {
    const preset::Preset& preset;
    Graph& graph;
    Constants& constants;
    Lineage& lineage;
};

/// Completes `bound`, and adds the files that it reads to the lineage.
void bind_node(const preset::Json& json, const Binding& binding, GraphNode& bound);

}  // namespace texkiln::compile
