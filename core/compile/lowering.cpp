#include "core/compile/lowering.h"

#include <algorithm>

#include "core/base/text.h"

namespace texkiln::compile {
namespace {

std::shared_ptr<const std::string> owner(std::string_view kind, std::string_view name) {
    return std::make_shared<const std::string>(std::string(kind) + " " + in_quotes(name));
}

}  // namespace

Lowering::Lowering(const Graph& graph, nodes::Mode mode) : Expressions(graph, mode) {
    for (const Param& param : graph.params) {
        const bool live = mode == nodes::Mode::live && param.can_be_live();
        const nodes::Value value = live ? next_argument(param.value.size()) : param.value;
        params_.push_back(param.value.is_color() ? nodes::Value::color(value) : value);
    }

    // A node that reads a broken one is passed over, since it would only repeat the error.
    std::vector<bool> broken(graph.nodes.size());
    const auto any_broken = [&](const std::vector<int>& reads) {
        return std::ranges::any_of(reads, [&](int read) { return broken[read]; });
    };

    ErrorList errors;
    for (const int index : graph.order) {
        broken[index] =
            any_broken(graph.nodes[index].reads) || !errors.attempt([&] { node(index); });
        if (is_exhausted()) errors.throw_if_any();
    }
    for (const preset::Output& output : graph.outputs) {
        if (any_broken(graph.nodes_in(output.value))) continue;
        errors.attempt([&] {
            outputs_.push_back(blaming({output.name_span, owner("output", output.name)},
                                       [&] { return lower(output.value, home()); }));
        });
        if (is_exhausted()) errors.throw_if_any();
    }
    errors.throw_if_any();
}

const nodes::Results& Lowering::read_node(int index, const nodes::Point& at,
                                          const Span& /*where*/) {
    std::vector<ir::Id> key = {static_cast<ir::Id>(index), at.index.id(builder())};
    for (int axis = 0; axis < at.p.size(); ++axis) {
        key.insert(key.end(), {at.p[axis].offset(builder()), at.p[axis].base(builder()),
                               at.pixel[axis].id(builder())});
    }
    if (const auto found = lowered_.find(key); found != lowered_.end()) return found->second;

    const GraphNode& entry = graph().nodes[index];
    return lowered_[key] = blaming({entry.name_span, owner("node", entry.name)},
                                   [&] { return entry.node->lower(*this, at); });
}

ir::Program Lowering::program(std::span<const nodes::Scalar> results) {
    std::vector<ir::Id> ids;
    for (const nodes::Scalar& result : results) ids.push_back(result.id(builder()));
    return builder().finish(ids);
}

}  // namespace texkiln::compile
