// Lowers expressions: resolves their names and checks their types as it records instructions.
#pragma once

#include <string>

#include "core/compile/graph.h"
#include "core/nodes/context.h"

namespace texkiln::compile {

constexpr std::size_t most_instructions_a_texel = 2000000;
constexpr int most_lowering_steps = 400000;  ///< Bounds the work that folds away.
constexpr int deepest_lowering = 2000;

/// Knows the built-in names and functions. What the preset's own names mean is left to a subclass.
class Expressions : public nodes::Context {
public:
    Expressions(const Graph& graph, const preset::Canvas& canvas, nodes::Mode mode)
        : Context(canvas, mode), graph_(&graph) {}

    nodes::Value sample(const nodes::Field& field, const nodes::Point& at) final;

    const Graph& graph() const { return *graph_; }

protected:
    nodes::Value lower(const preset::Expression& expression, const nodes::Point& at);

    virtual nodes::Value read_param(int index, const nodes::Point& at) = 0;

    /// The results of the node that is named at `where`.
    virtual const nodes::Results& read_node(int index, const nodes::Point& at,
                                            const Span& where) = 0;

    /// Whether the limits on size have been passed, so that all further lowering fails.
    bool is_exhausted() {
        return steps_ > most_lowering_steps * canvas().copies() || builder().is_full();
    }

    /// Counts work that makes no instructions.
    void spend(int steps) { steps_ += steps; }

    /// Returns `step()`, with the instructions and the errors that it makes blamed on `site`.
    template <class Step>
    auto blaming(const ir::Site& site, Step&& step) {
        const Nesting nesting(*this, site);
        return located(site.span, step);
    }

    const Graph* graph_;  ///< The one whose names are in force.

private:
    /// Keeps the stack of sites, and refuses work that has grown too deep or too large.
    class Nesting {
    public:
        Nesting(Expressions& owner, const ir::Site& site);
        Nesting(const Nesting&) = delete;
        Nesting& operator=(const Nesting&) = delete;
        ~Nesting();

    private:
        Expressions& owner_;
        const ir::Site* outer_;
    };

    nodes::Value combine(const preset::Expression& expression,
                         std::span<const nodes::Value> operands, const nodes::Point& at);
    nodes::Value read_name(const preset::Expression& name, const nodes::Point& at);
    nodes::Value call(const preset::Expression& call, std::span<const nodes::Value> arguments);

    /// A node's name or a call of it, or one of those with the name of a result after a dot.
    std::optional<nodes::Value> read_result(const preset::Expression& expression,
                                            const nodes::Point& at);
    nodes::Point position_in(const preset::Expression& call, const nodes::Point& at);

    const ir::Site* site_ = nullptr;
    int depth_ = 0;
    int steps_ = 0;
};

}  // namespace texkiln::compile
