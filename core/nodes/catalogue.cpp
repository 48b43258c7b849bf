#include "core/nodes/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/base/text.h"

namespace texkiln::nodes {

// Each family is a source file that ends with a list of its nodes.
std::vector<NodeType> noise_nodes();
std::vector<NodeType> generator_nodes();
std::vector<NodeType> table_nodes();
std::vector<NodeType> tone_nodes();
std::vector<NodeType> blend_nodes();
std::vector<NodeType> space_nodes();
std::vector<NodeType> sum_nodes();
std::vector<NodeType> scatter_nodes();
std::vector<NodeType> gabor_nodes();
std::vector<NodeType> blur_nodes();
std::vector<NodeType> mask_nodes();
std::vector<NodeType> relief_nodes();
std::vector<NodeType> rank_nodes();
std::vector<NodeType> file_nodes();
std::vector<NodeType> pattern_nodes();
std::vector<NodeType> brick_nodes();
std::vector<NodeType> weave_nodes();
std::vector<NodeType> shape_nodes();

std::span<const NodeType> catalogue() {
    static const std::vector<NodeType> types = [] {
        std::vector<NodeType> all;
        for (const auto family :
             {noise_nodes, generator_nodes, table_nodes, tone_nodes, blend_nodes, space_nodes,
              sum_nodes, pattern_nodes, brick_nodes, weave_nodes, shape_nodes, scatter_nodes,
              gabor_nodes, blur_nodes, mask_nodes, relief_nodes, rank_nodes, file_nodes}) {
            std::ranges::copy(family(), std::back_inserter(all));
        }
        return all;
    }();
    return types;
}

const NodeType& node_type_named(std::string_view name) {
    const auto found = std::ranges::find(catalogue(), lower_case(name), &NodeType::name);
    if (found != catalogue().end()) return *found;
    throw Error(fmt::format("there is no node type {}", in_quotes(name)),
                suggest_one_of(name, names_of(catalogue())));
}

}  // namespace texkiln::nodes
