// A node is a struct with a `name`, a `doc`, members for its inputs, and two functions:
//
//   void describe(Schema&);                      lists the inputs
//   Value lower(Context&, const Point&) const;   records the formula
//
// One with several results lists them too, and returns them as Results in the same order.
// One that reads files has `void open(Opener&)`, which is called once its inputs are set. One that
// needs planes says `static constexpr bool is_filter = true`.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/nodes/context.h"
#include "core/nodes/schema.h"

namespace texkiln::nodes {

class Opener {
public:
    virtual ~Opener() = default;

    /// The path, which from now on counts among the preset's inputs.
    virtual std::filesystem::path input(const Text& file) = 0;

    /// Reads another preset, for Context::sample_preset. Its outputs become the node's results.
    virtual int include(const Text& from, const Settings& params) = 0;
};

class Node {
public:
    virtual ~Node() = default;
    virtual void describe(Schema& schema) = 0;
    virtual void open(Opener& /*opener*/) {}
    virtual Results lower(Context& context, const Point& at) const = 0;
};

struct NodeType {
    std::string_view name;
    std::string_view doc;
    std::unique_ptr<Node> (*make)();  ///< A node with its defaults.
    bool is_filter;
};

template <class Definition>
concept IsFilter = Definition::is_filter;

template <class Definition>
NodeType node_type() {
    struct Wrapper final : Node {
        Definition definition;

        void describe(Schema& schema) override { definition.describe(schema); }
        void open([[maybe_unused]] Opener& opener) override {
            if constexpr (requires { definition.open(opener); }) definition.open(opener);
        }
        Results lower(Context& context, const Point& at) const override {
            return Results{definition.lower(context, at)};
        }
    };
    return {Definition::name, Definition::doc,
            []() -> std::unique_ptr<Node> { return std::make_unique<Wrapper>(); },
            IsFilter<Definition>};
}

}  // namespace texkiln::nodes
