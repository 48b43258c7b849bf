// The typed values of expressions and nodes.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>

#include "core/ir/scalar.h"

namespace texkiln::nodes {

using ir::Scalar;

/// A float, a vector, or a colour: linear RGB with an optional straight alpha.
class Value {
public:
    Value() = default;
    Value(const Scalar& scalar) : parts_{scalar} {}
    Value(double literal) : parts_{literal} {}

    /// A float or vector whose parts are `part(0)` to `part(size - 1)`.
    template <class Part>
    static Value generate(int size, Part&& part) {
        Value value;
        value.size_ = size;
        for (int i = 0; i < size; ++i) value.parts_[i] = part(i);
        return value;
    }

    /// A value of the same type, with these parts. Alpha is one of them.
    template <class Part>
    Value with_parts(Part&& part) const {
        Value value = generate(size_, part);
        value.is_color_ = is_color_;
        return value;
    }

    /// The colour with the three or four `channels`.
    static Value color(Value channels);

    int size() const { return size_; }
    bool is_float() const { return size_ == 1; }
    bool is_color() const { return is_color_; }
    bool has_alpha() const { return is_color_ && size_ == 4; }
    Scalar alpha() const { return has_alpha() ? parts_[3] : 1; }

    /// A float has the same value at every index.
    const Scalar& operator[](int i) const { return parts_[is_float() ? 0 : i]; }
    std::span<const Scalar> parts() const {
        return {parts_.data(), static_cast<std::size_t>(size_)};
    }

    /// A colour's RGB as a vec3; anything else as it is.
    Value data() const;

    /// The colour with this RGB and `alpha`.
    Value with_alpha(const Scalar& alpha) const;

    /// "float", "vec3" or "color".
    std::string type_name() const;

private:
    std::array<Scalar, 4> parts_;
    int size_ = 1;
    bool is_color_ = false;
};

using Operands = std::span<const Scalar>;

/// Applies `formula` part by part, repeating floats to match vectors. If any value is a colour, it
/// acts on RGB and the result is a colour with the first alpha. Throws an Error if sizes differ.
Value componentwise(std::span<const Value> values, const std::function<Scalar(Operands)>& formula);

/// As componentwise, with one argument of `formula` for each value.
template <class Formula, class... Values>
Value map(Formula formula, const Values&... values) {
    const std::array<Value, sizeof...(Values)> all = {Value(values)...};
    return componentwise(all, [&](Operands parts) {
        return [&]<std::size_t... I>(std::index_sequence<I...>)->Scalar {
            return formula(parts[I]...);
        }
        (std::index_sequence_for<Values...>{});
    });
}

// clang-format off
inline Value operator+(const Value& a, const Value& b) { return map(std::plus(), a, b); }
inline Value operator-(const Value& a, const Value& b) { return map(std::minus(), a, b); }
inline Value operator*(const Value& a, const Value& b) { return map(std::multiplies(), a, b); }
inline Value operator/(const Value& a, const Value& b) { return map(std::divides(), a, b); }
// clang-format on

/// Unlike arithmetic, these two treat alpha like any other channel.
Value mix(const Value& a, const Value& b, const Value& t);
Value select(const Scalar& test, const Value& a, const Value& b);

/// Combines `term(i)` for each i below `count`, in all parts alike, alpha too.
Value fold(int count, const std::function<Value(int)>& term,
           Scalar (*combine)(const Scalar&, const Scalar&));
Value mean(int count, const std::function<Value(int)>& term);

Scalar dot(const Value& a, const Value& b);
Value normalize(const Value& a);

/// Encode or decode up to three channels, and give data. A fourth is alpha, and stays as it is.
Value to_srgb(const Value& linear);
Value to_linear(const Value& encoded);

/// The float in `value`. Otherwise throws an Error that says `what` must be one.
Scalar as_float(const Value& value, std::string_view what);

}  // namespace texkiln::nodes
