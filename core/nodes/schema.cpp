#include "core/nodes/schema.h"

#include <fmt/format.h>

namespace texkiln::nodes {

void PerAxis::check(int dimensions, std::string_view name) const {
    if (values.size() <= 1 || std::ssize(values) == dimensions) return;
    throw Error(span, fmt::format("'{}' has {} numbers, but the position has {}", name,
                                  values.size(), dimensions));
}

Input& Schema::add(std::string_view name, std::string_view doc, const Input::Target& target) {
    return inputs_.emplace_back(Input{name, doc, target});
}

void Schema::field(std::string_view name, Field& field, std::string_view doc) {
    field.name = name;
    add(name, doc, &field).required = !field.expression;
}

void Schema::field(std::string_view name, Field& field, Range range, std::string_view doc) {
    this->field(name, field, doc);
    inputs_.back().range = field.range = range;
}

void Schema::optional_field(std::string_view name, Field& field, std::string_view fallback,
                            std::string_view doc) {
    field.name = name;
    add(name, doc, &field).fallback = fallback;
}

void Schema::constant(std::string_view name, double& number, Range range, std::string_view doc) {
    add(name, doc, &number).range = range;
}

void Schema::constant(std::string_view name, PerAxis& numbers, Range range, std::string_view doc,
                      std::string_view fallback) {
    add(name, doc, &numbers).range = range;
    inputs_.back().fallback = fallback;
}

void Schema::list(std::string_view name, List& list, std::string_view doc) {
    add(name, doc, &list).required = true;
}

void Schema::stops(std::string_view name, std::vector<Stop>& stops, std::string_view doc) {
    add(name, doc, &stops).required = true;
}

void Schema::text(std::string_view name, Text& text, std::string_view doc) {
    add(name, doc, &text).required = true;
}

void Schema::settings(std::string_view name, Settings& settings, std::string_view doc) {
    add(name, doc, &settings).fallback = "{}";
}

void Schema::flag(std::string_view name, bool& flag, std::string_view doc) {
    add(name, doc, &flag);
}

}  // namespace texkiln::nodes
