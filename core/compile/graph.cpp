#include "core/compile/graph.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/binding.h"
#include "core/compile/constants.h"

namespace texkiln::compile {
namespace {

using preset::Expression;

void check_range(const preset::Param& param, const nodes::Value& value, const Span& where) {
    for (const nodes::Scalar& part : value.parts())
        param.range.check(*part.exact(), param.name, where);
}

Param evaluate_param(const preset::Param& param, Constants& constants) {
    if (param.text) return {.name = param.name, .text = param.text->text};
    const nodes::Value fallback = constants.evaluate(param.value, param.value.span, param.name);
    check_range(param, fallback, param.value.span);
    if (!param.override) return {.name = param.name, .value = fallback, .field = param.field};

    const Span& where = param.override->span;
    const nodes::Value value = constants.evaluate(*param.override, where, param.name);
    if (value.type_name() != fallback.type_name()) {
        throw Error(where,
                    fmt::format("{} is a {}, not a {}", in_quotes(param.name), fallback.type_name(),
                                value.type_name()),
                    fallback.is_float() && value.size() == 2 ? "a decimal takes a point, as in 0.5"
                    : fallback.is_color() && where.source->is_argument
                        ? "write a colour as '#rrggbb', in quotes for the shell"
                        : "");
    }
    check_range(param, value, where);
    return {param.name, value};
}

/// Explains why a name that the preset plainly has means nothing in a param's value.
void refuse_own_names(const Expression& value, const preset::Preset& preset) {
    const bool is_own = value.kind == Expression::Kind::name &&
                        (std::ranges::count(preset.params, value.name, &preset::Param::name) > 0 ||
                         std::ranges::count(preset.nodes, value.name, &preset::Json::key) > 0);
    if (is_own) {
        throw Error(value.span,
                    fmt::format("a param cannot read {}, or any other param or node",
                                in_quotes(value.name)),
                    "make it a node, or write the expression where it is used");
    }
    for (const Expression& operand : value.operands) refuse_own_names(operand, preset);
}

void add_params(const preset::Preset& preset, Graph& graph) {
    // Params cannot read one another, so they are evaluated before any is known.
    Constants constants(graph);
    std::vector<Param> params;
    ErrorList errors;
    for (const preset::Param& param : preset.params) {
        errors.attempt([&] {
            try {
                params.push_back(evaluate_param(param, constants));
            } catch (const Error& error) {
                refuse_own_names(param.value, preset);
                if (param.override) refuse_own_names(*param.override, preset);
                const Diagnostic& first = error.diagnostics().front();
                if (param.value.kind != Expression::Kind::name || param.override ||
                    !first.hint.empty())
                    throw;
                throw Error(first.where, first.message,
                            fmt::format(R"(for text, write {{"text": "{}"}})", param.value.name));
            }
        });
    }
    errors.throw_if_any();
    graph.params = std::move(params);
    for (int i = 0; i < std::ssize(graph.params); ++i) {
        graph.symbols[graph.params[i].name] = {.is_node = false, .index = i};
    }
}

void add_nodes(const preset::Preset& preset, Lineage& lineage, Graph& graph) {
    ErrorList errors;
    for (const preset::Json& json : preset.nodes) {
        const Graph::Symbol symbol = {.is_node = true,
                                      .index = static_cast<int>(graph.nodes.size())};
        graph.nodes.push_back({.name = json.key, .name_span = json.key_span});
        if (!graph.symbols.emplace(json.key, symbol).second) {
            errors.add({json.key_span,
                        fmt::format("{} is the name of a param already", in_quotes(json.key))});
        }
    }
    Constants constants(graph);
    for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
        errors.attempt([&] {
            bind_node(preset.nodes[i], {preset, graph, constants, lineage}, graph.nodes[i]);
        });
        if (lineage.is_exhausted()) errors.throw_if_any();
    }
    errors.throw_if_any();
    for (const int index : constants.params_read()) graph.params[index].shapes_program = true;
}

struct Visit {
    int node;
    std::size_t next_read = 0;
};

Error cycle_error(const Graph& graph, const std::vector<Visit>& path, int repeated) {
    constexpr std::size_t most_named = 12;
    std::vector<std::string_view> names;
    for (auto step = std::ranges::find(path, repeated, &Visit::node); step != path.end(); ++step) {
        if (names.size() < most_named) names.emplace_back(graph.nodes[step->node].name);
        if (names.size() == most_named) names.emplace_back("...");
    }
    const GraphNode& node = graph.nodes[repeated];
    return {node.name_span, fmt::format("{} depends on itself: {} -> {}", in_quotes(node.name),
                                        fmt::join(names, " -> "), node.name)};
}

/// Depth first, with a stack of our own, since a chain of nodes can be long.
std::vector<int> order_nodes(const Graph& graph) {
    enum class State { unseen, on_path, done };
    std::vector<State> states(graph.nodes.size(), State::unseen);
    std::vector<int> order;
    std::vector<Visit> path;
    const auto enter = [&](int node) {
        if (states[node] == State::on_path) throw cycle_error(graph, path, node);
        if (states[node] == State::done) return;
        states[node] = State::on_path;
        path.push_back({node});
    };
    for (int root = 0; root < std::ssize(graph.nodes); ++root) {
        for (enter(root); !path.empty();) {
            Visit& visit = path.back();
            const std::vector<int>& reads = graph.nodes[visit.node].reads;
            if (visit.next_read < reads.size()) {
                enter(reads[visit.next_read++]);
            } else {
                states[visit.node] = State::done;
                order.push_back(visit.node);
                path.pop_back();
            }
        }
    }
    return order;
}

void collect_nodes(const Graph& graph, const Expression& expression, std::vector<int>& found) {
    if (const std::optional<int> node = graph.node_named_by(expression)) found.push_back(*node);
    for (const Expression& operand : expression.operands) collect_nodes(graph, operand, found);
}

/// Fills in what an output leaves unsaid, if it is just a node or an included preset's output.
void inherit(const Graph& graph, preset::Output& output) {
    const Expression& value = output.value;
    const bool picks = value.kind == Expression::Kind::member;
    const std::optional<int> index = graph.node_named_by(picks ? value.operands[0] : value);
    if (!index) return;
    const GraphNode& node = graph.nodes[*index];
    if (!node.included) {
        if (!output.normal)
            output.normal = !picks && (node.type == "normal" || node.type == "normal_blend");
        return;
    }

    const std::vector<preset::Output>& theirs = graph.included[*node.included].outputs;
    const auto same =
        picks ? std::ranges::find(theirs, value.name, &preset::Output::name) : theirs.begin();
    if (same == theirs.end()) return;
    if (!output.normal) output.normal = same->normal;
    if (!output.depth) output.depth = same->depth;
}

}  // namespace

const Param* Graph::param(std::string_view name) const {
    const auto symbol = symbols.find(name);
    return symbol == symbols.end() || symbol->second.is_node ? nullptr
                                                             : &params[symbol->second.index];
}

std::optional<int> Graph::node_named_by(const Expression& expression) const {
    if (expression.kind != Expression::Kind::name && expression.kind != Expression::Kind::call) {
        return std::nullopt;
    }
    const auto symbol = symbols.find(expression.name);
    if (symbol == symbols.end() || !symbol->second.is_node) return std::nullopt;
    return symbol->second.index;
}

std::vector<int> Graph::nodes_in(const Expression& expression) const {
    std::vector<int> found;
    collect_nodes(*this, expression, found);
    return found;
}

void Lineage::add_file(const std::filesystem::path& path) {
    if (!path.empty() && std::ranges::count(files, path) == 0) files.push_back(path);
}

void Lineage::enter(const preset::Found& found) {
    presets.push_back(found);
    add_file(found.file);
}

Graph make_graph(const preset::Preset& preset) {
    Lineage lineage;
    lineage.enter({.name = preset.file.string(), .file = preset.file});
    Graph graph = make_graph(preset, lineage);
    graph.inputs = std::move(lineage.files);
    return graph;
}

Graph make_graph(const preset::Preset& preset, Lineage& lineage) {
    Graph graph = {.canvas = preset.canvas, .outputs = preset.outputs};
    add_params(preset, graph);
    add_nodes(preset, lineage, graph);
    graph.order = order_nodes(graph);
    for (preset::Output& output : graph.outputs) inherit(graph, output);
    return graph;
}

}  // namespace texkiln::compile
