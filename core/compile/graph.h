// A preset with its params evaluated, its nodes' inputs bound, and its nodes in a workable order.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/nodes/node.h"
#include "core/preset/library.h"
#include "core/preset/preset.h"

namespace texkiln::compile {

struct Param {
    std::string name;
    nodes::Value value;  ///< Made of literals.
    std::optional<std::string> text;
    bool shapes_program = false;  ///< Whether an input that must be constant reads it.
    /// What the including preset gives in its place, in that one's names, if it is no constant.
    std::optional<preset::Expression> field;

    /// Whether an exported function can take it as an argument.
    bool can_be_live() const { return !text && !shapes_program; }
};

struct GraphNode {
    std::string name;
    Span name_span;
    std::string_view type;  ///< Empty for a bare expression.
    std::unique_ptr<nodes::Node> node;
    std::vector<int> reads;            ///< The nodes that its inputs name.
    std::vector<std::string> results;  ///< Their names, unless there is just one that has none.
    int entries = 0;                   ///< In its lists.
    std::optional<int> included;  ///< For a `preset` node, it indexes the graph's included ones.
};

struct Graph {
    struct Symbol {
        bool is_node;
        int index;
    };

    preset::Canvas canvas;
    std::vector<Param> params;
    std::vector<GraphNode> nodes;
    std::vector<int> order;  ///< Every node, after those that it reads.
    std::vector<preset::Output> outputs;
    /// Every file that it was made from or reads: presets and images. Built-in presets are none.
    /// Empty in an included graph.
    std::vector<std::filesystem::path> inputs;
    std::vector<Graph> included;                         ///< One for each `preset` node.
    bool has_filters = false;                            ///< Here or in those.
    std::map<std::string, Symbol, std::less<>> symbols;  ///< Params and nodes share their names.

    /// The param of this name, or null.
    const Param* param(std::string_view name) const;

    /// The node that `expression` is the name or a call of, if any.
    std::optional<int> node_named_by(const preset::Expression& expression) const;

    /// The nodes that `expression` names.
    std::vector<int> nodes_in(const preset::Expression& expression) const;
};

constexpr std::size_t deepest_include = 16;
constexpr int most_includes = 500;

/// The presets that lead to one that is being included.
struct Lineage {
    std::vector<preset::Found> presets;  ///< The outermost first.
    int includes = 0;                    ///< In the whole tree, so far.
    std::size_t included_bytes = 0;      ///< Likewise.

    std::vector<std::filesystem::path> files;  ///< Likewise, each once.

    void add_file(const std::filesystem::path& path);
    void enter(const preset::Found& found);

    /// Whether a limit on including has been passed, so that all further includes fail.
    bool is_exhausted() const {
        return includes > most_includes || included_bytes > preset::largest_preset_bytes;
    }
};

/// Throws an Error with everything that is wrong. Types are checked later, by lowering.
Graph make_graph(const preset::Preset& preset);
Graph make_graph(const preset::Preset& preset, Lineage& lineage);

}  // namespace texkiln::compile
