// A node is a struct with a `name`, a `doc`, members for its inputs, and two functions:
//
//   void describe(Schema&);                      lists the inputs
//   Value lower(Context&, const Point&) const;   records the formula
//
// One with several results lists them too, and returns them as Results in the same order.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "core/nodes/context.h"
#include "core/nodes/schema.h"

namespace texkiln::nodes {

using Results = std::vector<Value>;

class Node {
public:
    virtual ~Node() = default;
    virtual void describe(Schema& schema) = 0;
    virtual Results lower(Context& context, const Point& at) const = 0;
};

struct NodeType {
    std::string_view name;
    std::string_view doc;
    std::unique_ptr<Node> (*make)();  ///< A node with its defaults.
};

template <class Definition>
NodeType node_type() {
    struct Wrapper final : Node {
        Definition definition;

        void describe(Schema& schema) override { definition.describe(schema); }
        Results lower(Context& context, const Point& at) const override {
            return Results{definition.lower(context, at)};
        }
    };
    return {Definition::name, Definition::doc,
            []() -> std::unique_ptr<Node> { return std::make_unique<Wrapper>(); }};
}

}  // namespace texkiln::nodes
