#include "core/compile/binding.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/compile/file_opener.h"
#include "core/nodes/catalogue.h"

namespace texkiln::compile {
namespace {

using nodes::Field;
using nodes::Input;
using preset::Json;

constexpr double longest_list = 65536;

/// What a node is when it is written as a bare expression.
struct Formula final : nodes::Node {
    Field value;

    void describe(nodes::Schema& /*schema*/) override {}
    nodes::Results lower(nodes::Context& context, const nodes::Point& at) const override {
        return {context.sample(value, at)};
    }
};

/// Reads one JSON value into whichever kind of member holds the input.
struct Reader {
    const Json& json;
    const Input& input;
    const Binding& binding;
    std::vector<int>& reads;

    void operator()(Field* field) const { read_field(json, *field); }
    void operator()(bool* flag) const { *flag = json.as_flag(); }
    void operator()(double* number) const { *number = one_number(json); }
    void operator()(nodes::PerAxis* axes) const { *axes = {numbers(json), json.span}; }
    void operator()(nodes::Text* given) const { *given = binding.preset.text_for(json); }
    void operator()(nodes::Settings* settings) const { *settings = json.as_object(); }

    void operator()(const nodes::Choice& choice) const {
        const std::string given = binding.preset.text_for(json).text;
        const auto found = std::ranges::find(choice.names, lower_case(given));
        if (found == choice.names.end()) {
            throw Error(json.span, fmt::format("'{}' cannot be {}", input.name, in_quotes(given)),
                        suggest_one_of(given, choice.names));
        }
        choice.set(static_cast<int>(found - choice.names.begin()));
    }

    void operator()(std::vector<nodes::Stop>* stops) const {
        if (json.as_array().empty()) throw Error(json.span, "there must be at least one stop");
        for (const Json& pair : json.items) {
            if (!pair.is(Json::Kind::array) || pair.items.size() != 2) {
                throw Error(pair.span, "a stop is a pair [position, value]");
            }
            stops->push_back({.position = one_number(pair.items[0])});
            read_field(pair.items[1], stops->back().value);
        }
        std::ranges::stable_sort(*stops, {}, &nodes::Stop::position);
    }

    void operator()(nodes::List* list) const {
        Range{1, longest_list, true}.check(static_cast<double>(json.as_array().size()),
                                           "the number of entries", json.span);
        list->span = json.span;
        for (const Json& item : json.items) {
            const nodes::Value entry =
                binding.constants.evaluate(preset::parse_expression(item), item.span, input.name);
            const nodes::Value& first = list->entries.empty() ? entry : list->entries[0];
            if (entry.type_name() != first.type_name() || entry.size() != first.size()) {
                throw Error(
                    item.span,
                    "every entry must be of the first one's type, with or without alpha alike");
            }
            list->entries.push_back(entry);
        }
    }

    void read_field(const Json& given, Field& field) const {
        field.expression = preset::parse_expression(given);
        field.span = given.span;
        std::ranges::copy(binding.graph.nodes_in(*field.expression), std::back_inserter(reads));
    }

    std::vector<double> numbers(const Json& given) const {
        const nodes::Value value =
            binding.constants.evaluate(preset::parse_expression(given), given.span, input.name);
        if (value.is_color()) {
            throw Error(given.span, fmt::format("'{}' cannot be a colour", input.name));
        }
        std::vector<double> parts;
        for (const nodes::Scalar& part : value.parts()) {
            parts.push_back(*part.exact());
            if (input.range) input.range->check(parts.back(), input.name, given.span);
        }
        return parts;
    }

    double one_number(const Json& given) const {
        const std::vector<double> parts = numbers(given);
        if (parts.size() == 1) return parts[0];
        throw Error(given.span,
                    fmt::format("'{}' takes one number, not {}", input.name, parts.size()));
    }
};

const nodes::NodeType& type_of(const Json& json) {
    const Json* const type = json.find("type");
    if (type == nullptr) {
        throw Error(json.key_span, fmt::format("the node {} needs a 'type'", in_quotes(json.key)),
                    "'texkiln nodes' lists the types");
    }
    return *located(type->span, [&] { return &nodes::node_type_named(type->as_text()); });
}

}  // namespace

void bind_node(const Json& json, const Binding& binding, GraphNode& bound) {
    if (!json.is(Json::Kind::object)) {
        auto formula = std::make_unique<Formula>();
        Reader{json, {}, binding, bound.reads}(&formula->value);
        bound.node = std::move(formula);
        return;
    }

    const nodes::NodeType& type = type_of(json);
    bound.type = type.name;
    bound.node = type.make();
    nodes::Schema schema;
    bound.node->describe(schema);

    ErrorList errors;
    std::vector<std::string_view> keys = names_of(schema.inputs());
    keys.emplace_back("type");
    const bool well_spelt =
        errors.attempt([&] { json.allow_only(keys, in_quotes(type.name), "input"); });
    for (const Input& input : schema.inputs()) {
        if (const Json* const given = json.find(input.name)) {
            errors.attempt([&] {
                std::visit(Reader{*given, input, binding, bound.reads}, input.target);
            });
            bound.entries += static_cast<int>(given->items.size());
        } else if (input.required && well_spelt) {
            errors.add(
                {json.key_span, fmt::format("'{}' needs the input '{}'", type.name, input.name)});
        }
    }
    errors.throw_if_any();
    for (const nodes::Result& result : schema.results()) bound.results.emplace_back(result.name);
    binding.graph.has_filters = binding.graph.has_filters || type.is_filter;
    FileOpener opener(binding, bound);
    bound.node->open(opener);
}

}  // namespace texkiln::compile
