#include "core/compile/file_opener.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace texkiln::compile {
namespace {

using preset::Expression;

bool is_same(const preset::Found& a, const preset::Found& b) {
    std::error_code ignored;
    if (a.file.empty() || b.file.empty()) return a.file == b.file && a.name == b.name;
    return std::filesystem::equivalent(a.file, b.file, ignored);
}

/// An expression that gives a value made of literals.
Expression spelling_of(const nodes::Value& value, const Span& where) {
    Expression whole = {
        .kind = value.is_color() ? Expression::Kind::call : Expression::Kind::vector,
        .span = where,
        .name = "color"};
    for (const nodes::Scalar& part : value.parts()) {
        whole.operands.push_back({.span = where, .number = *part.exact()});
    }
    return whole;
}

}  // namespace

std::filesystem::path FileOpener::input(const nodes::Text& file) {
    binding_.lineage.add_file(file.path());
    return file.path();
}

int FileOpener::include(const nodes::Text& from, const nodes::Settings& params) {
    if (from.text == "-") throw Error(from.span, "a preset cannot include standard input");
    const preset::Found found =
        located(from.span, [&] { return preset::find_preset(from.text, from.folder); });
    check_lineage(found, from.span);

    Graph& graph = binding_.graph;
    ErrorList errors;
    binding_.lineage.enter(found);
    errors.attempt([&] { graph.included.push_back(graph_of(found, params)); });
    binding_.lineage.presets.pop_back();
    errors.throw_if_any();

    const Graph& included = graph.included.back();
    graph.has_filters = graph.has_filters || included.has_filters;
    for (const preset::Output& output : included.outputs) node_.results.push_back(output.name);
    node_.included = static_cast<int>(graph.included.size()) - 1;
    return *node_.included;
}

Graph FileOpener::graph_of(const preset::Found& found, const nodes::Settings& params) {
    preset::Preset inner = preset::read_preset(found.source);
    inner.canvas = binding_.graph.canvas;
    ErrorList errors;
    for (const preset::Json& given : params) errors.attempt([&] { set_param(given, inner); });
    errors.throw_if_any();
    return make_graph(inner, binding_.lineage);
}

void FileOpener::check_lineage(const preset::Found& found, const Span& where) const {
    Lineage& lineage = binding_.lineage;
    const auto first = std::ranges::find_if(
        lineage.presets, [&](const auto& other) { return is_same(found, other); });
    if (first != lineage.presets.end()) {
        std::vector<std::string> names;
        for (auto step = first; step != lineage.presets.end(); ++step) {
            names.push_back(step->file.empty() ? step->name : step->file.string());
        }
        throw Error(where, fmt::format("{} includes itself: {} -> {}", in_quotes(names[0]),
                                       fmt::join(names, " -> "), names[0]));
    }
    if (lineage.presets.size() > deepest_include) {
        throw Error(where,
                    fmt::format("presets include one another more than {} deep", deepest_include));
    }
    ++lineage.includes;
    lineage.included_bytes += found.source->text.size();
    if (!lineage.is_exhausted()) return;
    throw Error(
        where, lineage.includes > most_includes
                   ? fmt::format("presets are included more than {} times in all", most_includes)
                   : fmt::format("the included presets come to more than {} MiB, counting each use",
                                 preset::largest_preset_bytes >> 20));
}

void FileOpener::set_param(const preset::Json& given, preset::Preset& inner) {
    const auto param = std::ranges::find(inner.params, given.key, &preset::Param::name);
    if (param == inner.params.end()) {
        throw Error(given.key_span,
                    fmt::format("that preset has no param {}", in_quotes(given.key)),
                    suggest_one_of(given.key, names_of(inner.params)));
    }
    if (param->text) {
        param->text = binding_.preset.text_for(given);
        return;
    }
    const Expression expression = preset::parse_expression(given);
    if (const std::optional<nodes::Value> value = binding_.constants.if_constant(expression)) {
        param->override = spelling_of(*value, given.span);
        return;
    }
    param->field = expression;
    std::ranges::copy(binding_.graph.nodes_in(expression), std::back_inserter(node_.reads));
}

}  // namespace texkiln::compile
