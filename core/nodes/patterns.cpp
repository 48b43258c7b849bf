// Patterns of cells.
#include <vector>

#include "core/nodes/node.h"

namespace texkiln::nodes {

std::vector<NodeType> pattern_nodes() {
    return {};
}

}  // namespace texkiln::nodes
