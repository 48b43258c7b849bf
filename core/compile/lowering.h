// Lowers a whole graph to instructions, from which programs are then cut.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/compile/expressions.h"
#include "core/ir/cut.h"

namespace texkiln::compile {

class Lowering final : public Expressions {
public:
    /// Lowers every node and output, used or not. Throws an Error with all that is wrong.
    explicit Lowering(const Graph& graph, nodes::Mode mode = nodes::Mode::bake)
        : Lowering(graph, graph.canvas, mode) {}

    /// On another canvas than the graph's own.
    Lowering(const Graph& graph, const preset::Canvas& canvas, nodes::Mode mode);

    /// Values at the texel being computed, by index in the graph.
    const nodes::Value& output(int index) const { return outputs_[index]; }
    const nodes::Results& node(int index) { return read_node(index, home(), {}); }

    /// The program whose results are these values.
    ir::Program program(std::span<const nodes::Scalar> results,
                        ir::Sampling sampling = ir::Sampling::at_texels);

private:
    /// One use of a preset: the outermost, or an included one.
    struct Scope {
        const Graph* graph;
        Scope* outer = nullptr;
        std::uint32_t salt = 0;
        std::map<std::vector<ir::Id>, nodes::Results> lowered;  ///< By node and point.
        std::map<int, std::unique_ptr<Scope>> inner;
    };

    /// Returns `step()`, with the scope's names in force.
    template <class Step>
    auto within(Scope& scope, Step&& step);

    nodes::Value output_at(const preset::Output& output, const nodes::Point& at);
    nodes::Results sample_preset(int included, std::uint32_t seed, const nodes::Point& at) override;
    bool keeps_planes() const override { return keeps_planes_; }
    nodes::Value read_param(int index, const nodes::Point& at) override;
    const nodes::Results& read_node(int index, const nodes::Point& at, const Span& where) override;

    Scope outermost_;
    Scope* scope_ = &outermost_;
    bool keeps_planes_;
    std::vector<nodes::Value> params_;  ///< The outermost preset's.
    std::vector<nodes::Value> outputs_;
};

}  // namespace texkiln::compile
