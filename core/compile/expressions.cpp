#include "core/compile/expressions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/base/text.h"
#include "core/nodes/catalogue.h"
#include "core/nodes/functions.h"

namespace texkiln::compile {
namespace {

using nodes::Context;
using nodes::Function;
using nodes::Point;
using nodes::Value;
using preset::Expression;

struct Variable {
    std::string_view name;
    Value (*read)(Context&, const Point&);
};

constexpr std::array<Variable, 10> variables = {{
    {"p", [](Context&, const Point& at) { return at.p; }},
    {"uv", [](Context&, const Point& at) { return at.uv; }},
    {"pixel", [](Context&, const Point& at) { return at.pixel; }},
    {"index", [](Context&, const Point& at) { return Value(at.index); }},
    {"size", [](Context& c, const Point&) { return c.size(); }},
    {"extent", [](Context& c, const Point&) { return c.extent(); }},
    {"frame", [](Context& c, const Point&) { return Value(c.frame()); }},
    {"t", [](Context& c, const Point&) { return Value(c.time()); }},
    {"pi", [](Context&, const Point&) { return Value(std::numbers::pi); }},
    {"tau", [](Context&, const Point&) { return Value(2 * std::numbers::pi); }},
}};

const Function* function_named(std::string_view name) {
    const auto found = std::ranges::find(nodes::functions(), name, &Function::name);
    return found == nodes::functions().end() ? nullptr : &*found;
}

/// Suggests the preset's own names before `built_in` ones.
std::string suggest(std::string_view name, const Graph& graph,
                    const std::vector<std::string_view>& built_in) {
    std::vector<std::string_view> names = names_of(graph.nodes);
    std::ranges::copy(names_of(graph.params), std::back_inserter(names));
    std::ranges::copy(built_in, std::back_inserter(names));
    return did_you_mean(name, names);
}

/// What those who think in HLSL mean.
std::string_view our_name_for(std::string_view function) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> names = {{
        {"lerp", "mix"},
        {"frac", "fract"},
        {"fmod", "mod"},
        {"atan2", "atan"},
        {"float2", "vec2"},
        {"float3", "vec3"},
        {"float4", "vec4"},
        {"int", "trunc"},
    }};
    for (const auto& [theirs, ours] : names) {
        if (function == theirs) return ours;
    }
    return function;
}

std::string hint_for_name(const std::string& name, const Graph& graph) {
    if (function_named(name) != nullptr) return fmt::format("call the function, as in {}(x)", name);
    if (std::ranges::count(graph.outputs, name, &preset::Output::name) > 0) {
        return "an output cannot be read, so make a node of its value";
    }
    return suggest(name, graph, names_of(variables));
}

std::string hint_for_function(std::string_view name, const Graph& graph) {
    if (const nodes::NodeType* const type = nodes::node_type_meant_by(name)) {
        return fmt::format(R"(under "nodes", define one with {{"type": "{}"}})", type->name);
    }
    return suggest(our_name_for(name), graph, names_of(nodes::functions()));
}

bool looks_like_a_swizzle(std::string_view name) {
    return name.size() <= 4 && name.find_first_not_of("xyzwrgbastpq") == name.npos;
}

}  // namespace

Expressions::Nesting::Nesting(Expressions& owner, const ir::Site& site)
    : owner_(owner), outer_(owner.site_) {
    if (owner.depth_ >= deepest_lowering) {
        throw Error(
            site.span,
            fmt::format("nodes read at other positions are nested more than {} operations deep",
                        deepest_lowering));
    }
    ++owner.steps_;
    if (owner.is_exhausted()) located(site.span, [] { throw ir::too_many_operations(); });
    ++owner.depth_;
    owner.site_ = &site;
    owner.builder().blame(&site);
}

Expressions::Nesting::~Nesting() {
    --owner_.depth_;
    owner_.site_ = outer_;
    owner_.builder().blame(outer_);
}

Value Expressions::sample(const nodes::Field& field, const Point& at) {
    spend(1);
    Value value = lower(*field.expression, at);
    for (const nodes::Scalar& part : value.parts()) {
        const std::optional<double> number = field.range ? part.exact() : std::nullopt;
        if (number) field.range->check(*number, field.name, field.span);
    }
    return value;
}

Value Expressions::lower(const Expression& expression, const Point& at) {
    if (expression.kind == Expression::Kind::number) return expression.number;
    const ir::Site site = {expression.span, site_ != nullptr ? site_->owner : nullptr};
    return blaming(site, [&] {
        if (const std::optional<Value> result = read_result(expression, at)) return *result;
        std::vector<Value> operands;
        operands.reserve(expression.operands.size());
        for (const Expression& operand : expression.operands)
            operands.push_back(lower(operand, at));
        const Value value = combine(expression, operands, at);
        // Literals fold without the builder, which would then not know whom to blame for a NaN.
        for (const nodes::Scalar& part : value.parts()) {
            if (part.builder() == nullptr && !std::isfinite(*part.known())) part.id(builder());
        }
        return value;
    });
}

Value Expressions::combine(const Expression& expression, std::span<const Value> operands,
                           const Point& at) {
    switch (expression.kind) {
        case Expression::Kind::number: break;
        case Expression::Kind::color: return Value::color(to_linear(concatenate(operands)));
        case Expression::Kind::vector: return concatenate(operands);
        case Expression::Kind::name: return read_name(expression, at);
        case Expression::Kind::call: return call(expression, operands);
        case Expression::Kind::operation: return operate(expression.name, operands);
        case Expression::Kind::member: return swizzle(operands[0], expression.name);
    }
    return expression.number;
}

std::optional<Value> Expressions::read_result(const Expression& expression, const Point& at) {
    const bool picks = expression.kind == Expression::Kind::member;
    const Expression& use = picks ? expression.operands[0] : expression;
    const std::optional<int> index = graph_->node_named_by(use);
    if (!index) return std::nullopt;

    const std::vector<std::string>& names = graph_->nodes[*index].results;
    const auto result = picks ? std::ranges::find(names, expression.name) - names.begin() : 0;
    if (picks && result == std::ssize(names)) {
        if (names.empty() || looks_like_a_swizzle(expression.name)) return std::nullopt;
        throw Error(fmt::format("the node {} has no result {}", in_quotes(use.name),
                                in_quotes(expression.name)),
                    suggest_one_of(expression.name,
                                   std::vector<std::string_view>(names.begin(), names.end())));
    }
    const bool moves = use.kind == Expression::Kind::call;
    return read_node(*index, moves ? position_in(use, at) : at, use.span)[result];
}

Point Expressions::position_in(const Expression& call, const Point& at) {
    const std::string type = fmt::format("vec{}", canvas().dimensions);
    const Value position = call.operands.size() == 1 ? lower(call.operands[0], at) : Value();
    if (position.type_name() == type) return moved(at, position);
    throw Error(call.span, fmt::format("the node {} is read at one position, a {}",
                                       in_quotes(call.name), type));
}

Value Expressions::read_name(const Expression& name, const Point& at) {
    if (const Param* const param = graph_->param(name.name)) {
        if (!param->text) return read_param(static_cast<int>(param - graph_->params.data()), at);
        throw Error(
            fmt::format("{} is text, which has no place in an expression", in_quotes(name.name)));
    }
    const auto variable = std::ranges::find(variables, name.name, &Variable::name);
    if (variable != variables.end()) return variable->read(*this, at);
    throw Error(fmt::format("there is nothing called {}", in_quotes(name.name)),
                hint_for_name(name.name, *graph_));
}

Value Expressions::call(const Expression& call, std::span<const Value> arguments) {
    const std::string name = in_quotes(call.name);
    if (graph_->param(call.name) != nullptr) {
        throw Error(fmt::format("{} is a param, and cannot be called", name));
    }
    const Function* const function = function_named(call.name);
    if (function == nullptr) {
        throw Error(fmt::format("there is no function or node {}", name),
                    hint_for_function(call.name, *graph_));
    }
    if (std::ssize(arguments) < function->fewest || std::ssize(arguments) > function->most) {
        const std::string count = function->fewest == function->most
                                      ? fmt::to_string(function->most)
                                      : fmt::format("{} to {}", function->fewest, function->most);
        throw Error(fmt::format("{} takes {} argument{}, not {}", name, count,
                                function->most == 1 ? "" : "s", arguments.size()));
    }
    return function->call(*this, arguments);
}

}  // namespace texkiln::compile
