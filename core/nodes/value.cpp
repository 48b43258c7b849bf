#include "core/nodes/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace texkiln::nodes {
namespace {

Value convert(ir::Op op, const Value& value) {
    return Value::generate(value.size(),
                           [&](int i) { return i < 3 ? emit(op, {value[i]}) : value[i]; });
}

}  // namespace

Value Value::color(Value channels) {
    channels.is_color_ = true;
    return channels;
}

Value Value::data() const {
    return is_color_ ? generate(3, [&](int i) { return parts_[i]; }) : *this;
}

Value Value::with_alpha(const Scalar& alpha) const {
    return color(generate(4, [&](int i) { return i < 3 ? (*this)[i] : alpha; }));
}

std::string Value::type_name() const {
    return is_color_ ? "color" : is_float() ? "float" : fmt::format("vec{}", size_);
}

Value componentwise(std::span<const Value> values, const std::function<Scalar(Operands)>& formula) {
    const auto width = [](const Value& value) { return value.is_color() ? 3 : value.size(); };
    const Value& widest = *std::ranges::max_element(values, {}, width);
    for (const Value& value : values) {
        if (value.is_float() || width(value) == width(widest)) continue;
        throw Error(
            fmt::format("a {} and a {} do not go together", widest.type_name(), value.type_name()),
            "pick parts with a swizzle, such as .xy or .rgb");
    }

    std::vector<Scalar> parts(values.size());
    const Value result = Value::generate(width(widest), [&](int i) {
        std::ranges::transform(values, parts.begin(), [&](const Value& value) { return value[i]; });
        return formula(parts);
    });
    const auto translucent = std::ranges::find_if(values, &Value::has_alpha);
    if (translucent != values.end()) return result.with_alpha(translucent->alpha());
    return std::ranges::any_of(values, &Value::is_color) ? Value::color(result) : result;
}

Value mix(const Value& a, const Value& b, const Value& t) {
    const Value mixed = map(ir::mix, a, b, t.data());
    if (!mixed.has_alpha()) return mixed;
    const Scalar weight = t.is_float() ? t[0] : (t[0] + t[1] + t[2]) / 3;
    return mixed.with_alpha(ir::mix(a.alpha(), b.alpha(), weight));
}

Value select(const Scalar& test, const Value& a, const Value& b) {
    const Value chosen = map(ir::select, test, a, b);
    return chosen.has_alpha() ? chosen.with_alpha(ir::select(test, a.alpha(), b.alpha())) : chosen;
}

Value fold(int count, const std::function<Value(int)>& term,
           Scalar (*combine)(const Scalar&, const Scalar&)) {
    Value total = term(0);
    for (int i = 1; i < count; ++i) {
        const Value next = term(i);
        total = total.with_parts([&](int part) { return combine(total[part], next[part]); });
    }
    return total;
}

Value mean(int count, const std::function<Value(int)>& term) {
    const Value sum = fold(count, term, ir::operator+);
    return sum.with_parts([&](int part) { return sum[part] / count; });
}

Scalar dot(const Value& a, const Value& b) {
    const Value products = a.data() * b.data();
    Scalar sum = products[0];
    for (int i = 1; i < products.size(); ++i) sum = sum + products[i];
    return sum;
}

Value normalize(const Value& a) {
    return a.data() / Value(sqrt(dot(a, a)));
}

Value to_srgb(const Value& linear) {
    return convert(ir::Op::to_srgb, linear);
}

Value to_linear(const Value& encoded) {
    return convert(ir::Op::to_linear, encoded);
}

Scalar as_float(const Value& value, std::string_view what) {
    if (value.is_float()) return value[0];
    throw Error(fmt::format("{} must be a float, not a {}", what, value.type_name()),
                fmt::format("pick one part, such as .{}", value.is_color() ? "r" : "x"));
}

}  // namespace texkiln::nodes
