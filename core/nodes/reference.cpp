#include "core/nodes/reference.h"

#include <fmt/format.h>

namespace texkiln::nodes {
namespace {

/// Fills in what an input takes and, from the member's first value, its default.
struct Describer {
    const Input& input;
    InputReference& entry;

    void operator()(const Field* field) const {
        entry.takes = input.range ? "a field, " + input.range->to_string() : "a field";
        if (field->expression) entry.fallback = fmt::to_string(field->expression->number);
    }
    void operator()(const double* number) const {
        entry.takes = input.range->to_string();
        entry.fallback = fmt::to_string(*number);
    }
    void operator()(const PerAxis* axes) const {
        entry.takes = input.range->to_string() + ", or one for each axis";
        if (axes->values.size() == 1) entry.fallback = fmt::to_string(axes->values[0]);
        if (axes->values.size() > 1)
            entry.fallback = fmt::format("[{}]", fmt::join(axes->values, ", "));
    }
    void operator()(const bool* flag) const {
        entry.takes = "true or false";
        entry.fallback = fmt::to_string(*flag);
    }
    void operator()(const Choice& choice) const {
        entry.takes = fmt::format("one of {}", fmt::join(choice.names, ", "));
        entry.fallback = choice.names[choice.current];
    }
    void operator()(const std::vector<Stop>* /*stops*/) const { entry.takes = "an array of stops"; }
    void operator()(const List* /*list*/) const { entry.takes = "an array of constants"; }
    void operator()(const Text* /*text*/) const { entry.takes = "text"; }
    void operator()(const Settings* /*settings*/) const { entry.takes = "an object"; }
};

constexpr std::string_view preamble = R"(# Nodes

This page is the output of `texkiln nodes --markdown`.

A *field* is a number, an array, a colour or an [expression](presets.md#expressions), and may vary
from texel to texel. Any other number may be an expression of params. A choice or a text may be
`"{name}"`, for a text param. Where a node has several results, `wall.id` picks one, and the bare
name is the first.
)";

}  // namespace

std::vector<InputReference> input_references(const NodeType& type) {
    const std::unique_ptr<Node> node = type.make();
    Schema schema;
    node->describe(schema);
    std::vector<InputReference> entries;
    for (const Input& input : schema.inputs()) {
        entries.push_back(
            {std::string(input.name), std::string(input.doc), "", std::string(input.fallback)});
        std::visit(Describer{input, entries.back()}, input.target);
    }
    return entries;
}

std::vector<Result> results_of(const NodeType& type) {
    Schema schema;
    type.make()->describe(schema);
    return schema.results();
}

std::string markdown_reference(std::span<const NodeType> types) {
    std::string page(preamble);
    for (const NodeType& type : types) {
        page += fmt::format(
            "\n## {}\n\n{}\n\n| Input | Meaning | Takes | Default |\n|---|---|---|---|\n",
            type.name, type.doc);
        for (const InputReference& input : input_references(type)) {
            page += fmt::format("| `{}` | {} | {} | {} |\n", input.name, input.doc, input.takes,
                                input.fallback.empty() ? "required" : input.fallback);
        }
        const std::vector<Result> results = results_of(type);
        if (!results.empty()) page += "\n| Result | Meaning |\n|---|---|\n";
        for (const Result& result : results) {
            page += fmt::format("| `{}` | {} |\n", result.name, result.doc);
        }
    }
    return page;
}

}  // namespace texkiln::nodes
