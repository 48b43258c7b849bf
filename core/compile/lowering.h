// Lowers a whole graph to instructions, from which programs are then cut.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/compile/expressions.h"

namespace texkiln::compile {

class Lowering final : public Expressions {
public:
    /// Lowers every node and output, used or not. Throws an Error with all that is wrong.
    explicit Lowering(const Graph& graph, nodes::Mode mode = nodes::Mode::bake);

    /// Values at the texel being computed, by index in the graph.
    const nodes::Value& output(int index) const { return outputs_[index]; }
    nodes::Value node(int index) { return read_node(index, home(), {})[0]; }

    /// The program whose results are these values.
    ir::Program program(std::span<const nodes::Scalar> results);

private:
    nodes::Value read_param(int index) override { return params_[index]; }
    const nodes::Results& read_node(int index, const nodes::Point& at, const Span& where) override;

    std::vector<nodes::Value> params_;
    std::map<std::vector<ir::Id>, nodes::Results> lowered_;  ///< By node and position.
    std::vector<nodes::Value> outputs_;
};

}  // namespace texkiln::compile
