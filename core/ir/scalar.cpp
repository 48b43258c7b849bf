#include "core/ir/scalar.h"

#include <algorithm>
#include <cmath>

#include "core/ir/host.h"

namespace texkiln::ir {
namespace {

constexpr int most_multiplied_power = 16;

Builder* builder_of(std::initializer_list<Scalar> scalars) {
    for (const Scalar& scalar : scalars) {
        if (scalar.builder() != nullptr) return scalar.builder();
    }
    return nullptr;
}

/// A position times or over a uniform value.
Scalar scale(Op op, Op wide_op, const Scalar& position, const Scalar& factor) {
    Builder& b = *position.builder();
    const Id narrow = factor.id(b);
    return {b, b.emit(op, {position.offset(b), narrow}),
            b.emit(wide_op, {position.base(b), b.emit(Op::widen, {narrow})})};
}

/// The position with its base reduced by a multiple of `period`.
Scalar nearby(const Scalar& position, const Scalar& period) {
    if (!position.is_position() || !period.is_uniform()) return position;
    Builder& b = *position.builder();
    const Id length = b.emit(Op::widen, {abs(period).id(b)});
    return {b, position.offset(b), b.emit(Op::wide_mod, {position.base(b), length})};
}

}  // namespace

Id Scalar::id(Builder& builder) const {
    if (builder_ == nullptr) return builder.constant(literal_);
    if (!base_) return offset_;
    return builder.emit(Op::add, {offset_, builder.emit(Op::narrow, {*base_})});
}

Id Scalar::offset(Builder& builder) const {
    return is_position() || !is_uniform() ? offset_ : builder.constant(0);
}

Id Scalar::base(Builder& builder) const {
    if (base_) return *base_;
    if (builder_ == nullptr) return builder.constant(literal_, Type::wide);
    return is_uniform() ? builder.emit(Op::widen, {offset_}) : builder.constant(0, Type::wide);
}

std::optional<double> Scalar::known() const {
    if (builder_ == nullptr) return static_cast<float>(literal_);
    if (base_ && !(builder_->known(offset_) && builder_->known(*base_))) return std::nullopt;
    return builder_->known(id(*builder_));
}

bool Scalar::is_uniform() const {
    return builder_ == nullptr || (*builder_)[offset_].is_uniform();
}

Scalar emit(Op op, std::initializer_list<Scalar> operands) {
    Builder* const builder = builder_of(operands);
    if (builder == nullptr) {
        std::array<double, 3> values = {};
        std::ranges::transform(operands, values.begin(),
                               [](const Scalar& s) { return *s.known(); });
        return compute(op, values);
    }
    std::array<Id, 3> ids = {};
    std::ranges::transform(operands, ids.begin(), [&](const Scalar& s) { return s.id(*builder); });
    return {*builder, builder->emit(op, std::span(ids).first(operands.size()))};
}

Scalar operator+(const Scalar& a, const Scalar& b) {
    if (!a.is_position() && !b.is_position()) return emit(Op::add, {a, b});
    Builder& builder = *builder_of({a, b});
    return {builder, builder.emit(Op::add, {a.offset(builder), b.offset(builder)}),
            builder.emit(Op::wide_add, {a.base(builder), b.base(builder)})};
}

Scalar operator-(const Scalar& a, const Scalar& b) {
    if (!a.is_position() && !b.is_position()) return emit(Op::subtract, {a, b});
    Builder& builder = *builder_of({a, b});
    const Id negated =
        builder.emit(Op::wide_multiply, {b.base(builder), builder.constant(-1, Type::wide)});
    return {builder, builder.emit(Op::subtract, {a.offset(builder), b.offset(builder)}),
            builder.emit(Op::wide_add, {a.base(builder), negated})};
}

Scalar operator*(const Scalar& a, const Scalar& b) {
    if (a.is_position() && b.is_uniform()) return scale(Op::multiply, Op::wide_multiply, a, b);
    if (b.is_position() && a.is_uniform()) return scale(Op::multiply, Op::wide_multiply, b, a);
    return emit(Op::multiply, {a, b});
}

Scalar operator/(const Scalar& a, const Scalar& b) {
    if (a.is_position() && b.is_uniform()) return scale(Op::divide, Op::wide_divide, a, b);
    return emit(Op::divide, {a, b});
}

Scalar operator-(const Scalar& a) {
    return a.is_position() ? a * -1 : emit(Op::negate, {a});
}

Scalar collapsed(const Scalar& a) {
    return a.is_position() ? Scalar(*a.builder(), a.id(*a.builder())) : a;
}

Scalar mod(const Scalar& a, const Scalar& b) {
    return emit(Op::mod, {nearby(a, b), b});
}

Scalar fract(const Scalar& a) {
    return emit(Op::fract, {nearby(a, 1)});
}

Scalar pow(const Scalar& a, const Scalar& b) {
    const std::optional<double> exponent = b.known();
    if (!exponent || *exponent != std::floor(*exponent) || *exponent < 2 ||
        *exponent > most_multiplied_power) {
        return emit(Op::pow, {a, b});
    }
    const int whole = static_cast<int>(*exponent);
    const Scalar root = whole < 4 ? a : pow(a, whole >> 1);
    const Scalar square = emit(Op::multiply, {root, root});
    return whole % 2 == 0 ? square : emit(Op::multiply, {square, a});
}

Scalar mix(const Scalar& a, const Scalar& b, const Scalar& t) {
    if (a == b || t.known() == 0) return a;
    return t.known() == 1 ? b : emit(Op::mix, {a, b, t});
}

Scalar select(const Scalar& test, const Scalar& a, const Scalar& b) {
    if (const std::optional<double> decided = test.known()) return *decided != 0 ? a : b;
    return emit(Op::select, {test, a, b});
}

}  // namespace texkiln::ir
