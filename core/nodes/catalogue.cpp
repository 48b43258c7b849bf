#include "core/nodes/catalogue.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/base/text.h"

namespace texkiln::nodes {

// Each family is a source file that ends with a list of its nodes.
std::vector<NodeType> noise_nodes();
std::vector<NodeType> lcg_nodes();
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
std::vector<NodeType> grid_pattern_nodes();
std::vector<NodeType> brick_nodes();
std::vector<NodeType> weave_nodes();
std::vector<NodeType> shape_nodes();

std::span<const NodeType> catalogue() {
    static const std::vector<NodeType> types = [] {
        std::vector<NodeType> all;
        for (const auto family :
             {noise_nodes, lcg_nodes, table_nodes, tone_nodes, blend_nodes, space_nodes, sum_nodes,
              grid_pattern_nodes, brick_nodes, weave_nodes, shape_nodes, scatter_nodes, gabor_nodes,
              blur_nodes, mask_nodes, relief_nodes, rank_nodes, file_nodes}) {
            std::ranges::copy(family(), std::back_inserter(all));
        }
        return all;
    }();
    return types;
}

const NodeType* node_type_meant_by(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> synonyms = {{
        {"voronoi", "worley"},
        {"cellular", "worley"},
        {"fbm", "perlin"},
        {"noise", "perlin"},
        {"remap", "levels"},
    }};
    std::string wanted = lower_case(name);
    for (const auto& [theirs, ours] : synonyms) {
        if (wanted == theirs) wanted = ours;
    }
    const auto found = std::ranges::find(catalogue(), wanted, &NodeType::name);
    return found == catalogue().end() ? nullptr : &*found;
}

const NodeType& node_type_named(std::string_view name) {
    const NodeType* const meant = node_type_meant_by(name);
    if (meant != nullptr && meant->name == lower_case(name)) return *meant;
    throw Error(fmt::format("there is no node type {}", in_quotes(name)),
                suggest_one_of(meant != nullptr ? meant->name : name, names_of(catalogue())));
}

}  // namespace texkiln::nodes
