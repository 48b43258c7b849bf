// How a node states its inputs. Parsing, range checks and the reference all come from this.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/range.h"
#include "core/nodes/value.h"
#include "core/preset/preset.h"

namespace texkiln::nodes {

/// An input that may vary from texel to texel.
struct Field {
    Field() = default;
    Field(double fallback) : expression(preset::Expression{.number = fallback}) {}

    std::optional<preset::Expression> expression;  ///< Empty if not given and without a default.
    std::string_view name;
    Span span;                   ///< Where it was given.
    std::optional<Range> range;  ///< Checked wherever the value is known at compile time.
};

/// A constant for all axes, or one for each.
struct PerAxis {
    std::vector<double> values;  ///< Empty if not given and without a default.
    Span span;

    /// Throws an Error unless it fits `dimensions` axes. `name` is the input's.
    void check(int dimensions, std::string_view name) const;
    double operator[](int axis) const { return values[values.size() == 1 ? 0 : axis]; }
};

struct Stop {
    double position;
    Field value;
};

/// Constants of one type, at least one.
struct List {
    std::vector<Value> entries;
    Span span;
};

struct Choice {
    std::vector<std::string_view> names;
    int current;
    std::function<void(int)> set;
};

using preset::Text;

/// The members of an object, which the node makes sense of itself.
using Settings = std::vector<preset::Json>;

/// An input, and the member of one node that holds it. That member starts out as the default.
struct Input {
    using Target = std::variant<Field*, double*, PerAxis*, bool*, Choice, std::vector<Stop>*, List*,
                                Text*, Settings*>;

    std::string_view name;
    std::string_view doc;
    Target target;
    std::optional<Range> range;
    bool required = false;
    std::string_view fallback;  ///< In words, where the default depends on the preset.
};

/// One of a node's several values, which an expression picks as `node.name`.
struct Result {
    std::string_view name;
    std::string_view doc;
};

class Schema {
public:
    /// A field, which is required unless it starts out with a value.
    void field(std::string_view name, Field& field, std::string_view doc);
    void field(std::string_view name, Field& field, Range range, std::string_view doc);
    void optional_field(std::string_view name, Field& field, std::string_view fallback,
                        std::string_view doc);

    /// Constants shape the program, so their expressions may use params alone.
    void constant(std::string_view name, double& number, Range range, std::string_view doc);
    void constant(std::string_view name, PerAxis& numbers, Range range, std::string_view doc,
                  std::string_view fallback = {});
    void list(std::string_view name, List& list, std::string_view doc);
    void stops(std::string_view name, std::vector<Stop>& stops, std::string_view doc);
    void flag(std::string_view name, bool& flag, std::string_view doc);
    void text(std::string_view name, Text& text, std::string_view doc);
    void settings(std::string_view name, Settings& settings, std::string_view doc);

    /// `names` are in the order of the enumerators.
    template <class Enum>
    void choice(std::string_view name, Enum& chosen, std::vector<std::string_view> names,
                std::string_view doc) {
        const auto set = [&chosen](int index) { chosen = static_cast<Enum>(index); };
        add(name, doc, Choice{std::move(names), static_cast<int>(chosen), set});
    }

    /// The first is what the node's bare name means.
    void result(std::string_view name, std::string_view doc) { results_.push_back({name, doc}); }

    const std::vector<Input>& inputs() const { return inputs_; }
    const std::vector<Result>& results() const { return results_; }

private:
    Input& add(std::string_view name, std::string_view doc, const Input::Target& target);

    std::vector<Input> inputs_;
    std::vector<Result> results_;
};

}  // namespace texkiln::nodes
