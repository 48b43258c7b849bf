#include "core/compile/constants.h"

#include <fmt/format.h>

#include <cmath>

#include "core/base/text.h"

namespace texkiln::compile {
namespace {

Error not_constant(const Span& where, std::string_view name) {
    return {where, fmt::format("{} must be the same for every texel and frame", in_quotes(name)),
            "use only numbers and params here"};
}

}  // namespace

nodes::Value Constants::evaluate(const preset::Expression& expression, const Span& where,
                                 std::string_view name) {
    name_ = name;
    const nodes::Value value = lower(expression, home());
    const nodes::Value literal = nodes::Value::generate(value.size(), [&](int i) {
        const std::optional<double> number = value[i].exact();
        if (!number) throw not_constant(where, name);
        if (std::isfinite(*number)) return *number;
        throw Error(where, fmt::format("{} is not a finite number", in_quotes(name)));
    });
    return value.is_color() ? nodes::Value::color(literal) : literal;
}

std::optional<nodes::Value> Constants::if_constant(const preset::Expression& expression) {
    try {
        return evaluate(expression, expression.span, "");
    } catch (const Error&) {
        return std::nullopt;
    }
}

nodes::Value Constants::read_param(int index, const nodes::Point& /*at*/) {
    const Param& param = graph().params[index];
    if (param.field) throw not_constant(param.field->span, param.name);
    params_read_.insert(index);
    return param.value;
}

const nodes::Results& Constants::read_node(int /*index*/, const nodes::Point& /*at*/,
                                           const Span& where) {
    throw not_constant(where, name_);
}

}  // namespace texkiln::compile
