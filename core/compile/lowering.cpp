#include "core/compile/lowering.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace texkiln::compile {
namespace {

constexpr int entries_a_step = 128;  // A node copies its lists each time that it is lowered.

void check_samples(std::size_t samples, std::size_t instructions) {
    if (samples * instructions <= most_instructions_a_texel) return;
    throw Error(
        fmt::format("{} samples of {} operations come to more than {} a texel", samples,
                    instructions, most_instructions_a_texel),
        fmt::format("this preset can have {} samples", most_instructions_a_texel / instructions));
}

std::shared_ptr<const std::string> owner(std::string_view kind, std::string_view name) {
    return std::make_shared<const std::string>(std::string(kind) + " " + in_quotes(name));
}

}  // namespace

Lowering::Lowering(const Graph& graph, const preset::Canvas& canvas, nodes::Mode mode)
    : Expressions(graph, canvas, mode),
      outermost_{&graph},
      keeps_planes_(graph.has_filters && mode == nodes::Mode::bake) {
    if (canvas.samples > 1) {
        // One sample shows what is wrong, and what all would cost, in a fraction of the time.
        preset::Canvas plain = canvas;
        plain.samples = 1;
        check_samples(canvas.samples, Lowering(graph, plain, mode).builder().size());
    }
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
            outputs_.push_back(
                over_texel([&](const nodes::Point& at) { return output_at(output, at); }));
        });
        if (is_exhausted()) errors.throw_if_any();
    }
    errors.throw_if_any();
}

template <class Step>
auto Lowering::within(Scope& scope, Step&& step) {
    const auto enter = [this](Scope* entered) {
        scope_ = entered;
        graph_ = entered->graph;
        salt_ = entered->salt;
    };
    const std::unique_ptr<Scope, decltype(enter)> go_back(scope_, enter);
    enter(&scope);
    return step();
}

nodes::Value Lowering::output_at(const preset::Output& output, const nodes::Point& at) {
    return blaming({output.name_span, owner("output", output.name)},
                   [&] { return lower(output.value, at); });
}

nodes::Results Lowering::sample_preset(int included, std::uint32_t seed, const nodes::Point& at) {
    std::unique_ptr<Scope>& inner = scope_->inner[included];
    if (!inner) {
        const std::uint32_t salt = seed == 0 ? salt_ : salted("preset", seed);
        inner = std::make_unique<Scope>(Scope{&graph().included[included], scope_, salt});
    }
    return within(*inner, [&] {
        // In order, since a long chain of nodes would otherwise nest as deep.
        for (const int index : graph().order) read_node(index, at, {});
        nodes::Results results;
        for (const preset::Output& output : graph().outputs)
            results.push_back(output_at(output, at));
        return results;
    });
}

nodes::Value Lowering::read_param(int index, const nodes::Point& at) {
    if (scope_->outer == nullptr) return params_[index];
    const Param& param = graph().params[index];
    if (!param.field) return param.value;
    const nodes::Value value = within(*scope_->outer, [&] { return lower(*param.field, at); });
    if (value.type_name() == param.value.type_name()) return value;
    throw Error(param.field->span, fmt::format("{} is a {}, not a {}", in_quotes(param.name),
                                               param.value.type_name(), value.type_name()));
}

const nodes::Results& Lowering::read_node(int index, const nodes::Point& at,
                                          const Span& /*where*/) {
    std::vector<ir::Id> key = {static_cast<ir::Id>(index), at.index.id(builder())};
    for (int axis = 0; axis < at.p.size(); ++axis) {
        key.insert(key.end(), {at.p[axis].offset(builder()), at.p[axis].base(builder()),
                               at.pixel[axis].id(builder())});
    }
    auto& lowered = scope_->lowered;
    if (const auto found = lowered.find(key); found != lowered.end()) return found->second;

    const GraphNode& entry = graph().nodes[index];
    spend(entry.entries / entries_a_step);
    return lowered[key] = blaming({entry.name_span, owner("node", entry.name)},
                                  [&] { return entry.node->lower(*this, at); });
}

ir::Program Lowering::program(std::span<const nodes::Scalar> results, ir::Sampling sampling) {
    std::vector<ir::Id> ids;
    for (const nodes::Scalar& result : results) ids.push_back(result.id(builder()));
    std::vector<ir::Id> outputs;
    for (const nodes::Value& output : outputs_) {
        for (const nodes::Scalar& part : output.parts()) outputs.push_back(part.id(builder()));
    }
    return cut_program(builder().whole(), ids, outputs, sampling);
}

}  // namespace texkiln::compile
