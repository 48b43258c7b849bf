// Operators, swizzles and vector constructors.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/base/text.h"
#include "core/nodes/functions.h"

namespace texkiln::nodes {
namespace {

Scalar all_equal(const Value& a, const Value& b) {
    const Value same = map(ir::equal, a.data(), b.data());
    Scalar all = equal(a.alpha(), b.alpha());
    for (const Scalar& part : same.parts()) all = all * part;
    return all;
}

Scalar is_true(const Scalar& x) {
    return ir::select(x, 1, 0);
}

/// The operators that take floats and give 1 or 0.
Scalar test(std::string_view symbol, Arguments operands) {
    const std::string what = fmt::format("an operand of '{}'", symbol);
    const Scalar a = as_float(operands.front(), what);
    const Scalar b = as_float(operands.back(), what);
    if (symbol == "<") return less(a, b);
    if (symbol == ">") return less(b, a);
    if (symbol == "<=") return less_equal(a, b);
    if (symbol == ">=") return less_equal(b, a);
    if (symbol == "&&") return ir::select(a, is_true(b), 0);
    if (symbol == "||") return ir::select(a, 1, is_true(b));
    return equal(a, 0);
}

}  // namespace

Value operate(std::string_view symbol, Arguments operands) {
    const Value& a = operands.front();
    const Value& b = operands.back();
    if (symbol == "+") return a + b;
    if (symbol == "-") return operands.size() == 1 ? map(std::negate(), a) : a - b;
    if (symbol == "*") return a * b;
    if (symbol == "/") return a / b;
    if (symbol == "==") return all_equal(a, b);
    if (symbol == "!=") return 1 - all_equal(a, b);
    if (symbol == "?") return select(as_float(a, "the condition"), operands[1], b);
    return test(symbol, operands);
}

Value swizzle(const Value& value, std::string_view letters) {
    constexpr std::array<std::string_view, 3> sets = {"xyzw", "rgba", "stpq"};
    const int available = value.is_color() ? 4 : value.size();
    for (std::string_view set : sets) {
        set = set.substr(0, available);
        if (letters.size() > 4 || letters.find_first_not_of(set) != letters.npos) continue;
        return Value::generate(static_cast<int>(letters.size()), [&](int i) {
            const auto part = static_cast<int>(set.find(letters[i]));
            return value.is_color() && part == 3 ? value.alpha() : value[part];
        });
    }
    throw Error(fmt::format("a {} has no part {}", value.type_name(), in_quotes(letters)),
                fmt::format("use up to four letters from '{}' or from '{}'",
                            sets[0].substr(0, available), sets[1].substr(0, available)));
}

Value concatenate(Arguments arguments, std::optional<int> size) {
    std::vector<Scalar> parts;
    for (const Value& argument : arguments) {
        if (argument.is_color()) {
            throw Error("a whole colour cannot go into a vector, which is stored as data",
                        "write color(c, alpha) to keep a colour, or c.rgb for its linear values");
        }
        std::ranges::copy(argument.parts(), std::back_inserter(parts));
    }
    const int count = static_cast<int>(parts.size());
    if (!size && (count < 1 || count > 4)) {
        throw Error(fmt::format("a vector has 1 to 4 parts, not {}", count));
    }
    const bool adapts = arguments.size() == 1 && (count == 1 || count > size);
    if (size && count != size && !adapts) {
        throw Error(fmt::format("a vec{0} has {0} parts, not {1}", *size, count));
    }
    return Value::generate(size.value_or(count), [&](int i) { return parts[count == 1 ? 0 : i]; });
}

}  // namespace texkiln::nodes
