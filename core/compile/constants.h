// Evaluates the expressions that must be known at compile time.
#pragma once

#include <set>

#include "core/compile/expressions.h"

namespace texkiln::compile {

class Constants final : private Expressions {
public:
    explicit Constants(const Graph& graph) : Expressions(graph, graph.canvas, nodes::Mode::bake) {}

    /// A value made of finite literals. Errors say that it was given for `name`, at `where`.
    nodes::Value evaluate(const preset::Expression& expression, const Span& where,
                          std::string_view name);

    /// Likewise, or nothing where that would fail. Lowering it as a field then tells why.
    std::optional<nodes::Value> if_constant(const preset::Expression& expression);

    const std::set<int>& params_read() const { return params_read_; }

private:
    nodes::Results sample_preset(int, std::uint32_t, const nodes::Point&) override { std::abort(); }
    bool keeps_planes() const override { return false; }
    nodes::Value read_param(int index, const nodes::Point& at) override;
    const nodes::Results& read_node(int index, const nodes::Point& at, const Span& where) override;

    std::set<int> params_read_;
    std::string_view name_;
};

}  // namespace texkiln::compile
