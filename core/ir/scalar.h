// A number under construction: arithmetic on it records instructions.
#pragma once

#include <optional>

#include "core/ir/builder.h"

namespace texkiln::ir {

/// A float, or a position: a float offset from a base that the host keeps in double precision.
/// Adding to a position, and scaling it by a uniform value, keep the split. Anything else
/// collapses it to one float.
class Scalar {
public:
    Scalar() = default;
    Scalar(double literal) : literal_(literal) {}
    Scalar(Builder& builder, Id id) : builder_(&builder), offset_(id) {}
    Scalar(Builder& builder, Id offset, Id base)
        : builder_(&builder), offset_(offset), base_(base) {}

    /// The collapsed value.
    Id id(Builder& builder) const;

    /// The parts of a position. A uniform value is all base, and any other float all offset.
    Id offset(Builder& builder) const;
    Id base(Builder& builder) const;

    /// The value as a float, if it is known at compile time.
    std::optional<double> known() const;

    /// As known, but a literal that took part in no arithmetic keeps its double precision.
    std::optional<double> exact() const { return builder_ == nullptr ? literal_ : known(); }

    bool is_position() const { return base_.has_value(); }
    bool is_uniform() const;

    /// The builder that holds it, or null for a literal.
    Builder* builder() const { return builder_; }

    bool operator==(const Scalar&) const = default;

private:
    Builder* builder_ = nullptr;
    double literal_ = 0;
    Id offset_ = 0;
    std::optional<Id> base_;
};

/// Any pointwise operation on floats.
Scalar emit(Op op, std::initializer_list<Scalar> operands);

Scalar operator+(const Scalar& a, const Scalar& b);
Scalar operator-(const Scalar& a, const Scalar& b);
Scalar operator*(const Scalar& a, const Scalar& b);
Scalar operator/(const Scalar& a, const Scalar& b);
Scalar operator-(const Scalar& a);

/// The same number as a plain float, so that arithmetic on it rounds as a shader's would.
Scalar collapsed(const Scalar& a);

/// The floored remainder. That of a position is as exact far away as near.
Scalar mod(const Scalar& a, const Scalar& b);

/// Small whole exponents become products.
Scalar pow(const Scalar& a, const Scalar& b);

// Comparisons give 1 or 0, and `select` takes anything but 0 as true.
// clang-format off
inline Scalar abs(const Scalar& a) { return emit(Op::abs, {a}); }
inline Scalar floor(const Scalar& a) { return emit(Op::floor, {a}); }
inline Scalar sqrt(const Scalar& a) { return emit(Op::sqrt, {a}); }
inline Scalar min(const Scalar& a, const Scalar& b) { return emit(Op::min, {a, b}); }
inline Scalar max(const Scalar& a, const Scalar& b) { return emit(Op::max, {a, b}); }
inline Scalar less(const Scalar& a, const Scalar& b) { return emit(Op::less, {a, b}); }
inline Scalar less_equal(const Scalar& a, const Scalar& b) { return emit(Op::less_equal, {a, b}); }
inline Scalar equal(const Scalar& a, const Scalar& b) { return emit(Op::equal, {a, b}); }
inline Scalar saturate(const Scalar& a) { return emit(Op::clamp, {a, 0, 1}); }
// clang-format on

Scalar fract(const Scalar& a);
Scalar mix(const Scalar& a, const Scalar& b, const Scalar& t);
Scalar select(const Scalar& test, const Scalar& a, const Scalar& b);

}  // namespace texkiln::ir
