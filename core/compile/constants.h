// Evaluates the expressions that must be known at compile time.
#pragma once

#include "core/compile/expressions.h"

namespace texkiln::compile {

class Constants final : private Expressions {
public:
    explicit Constants(const Graph& graph) : Expressions(graph), home_(home()) {}

    /// A value made of finite literals. Errors say that it was given for `name`, at `where`.
    nodes::Value evaluate(const preset::Expression& expression, const Span& where,
                          std::string_view name);

private:
    nodes::Value read_node(int index, const nodes::Point& at, const Span& where) override;

    nodes::Point home_;
    std::string_view name_;
};

}  // namespace texkiln::compile
