// The meaning of each pointwise operation, said once for constant folding and every back end.
#pragma once

#include <cstdlib>
#include <tuple>
#include <utility>

#include "core/ir/op.h"
#include "core/kernels/hash.h"
#include "core/kernels/maths.h"
#include "core/kernels/sequences.h"
#include "core/kernels/snoise.h"

namespace texkiln::ir {

template <class Formula>
struct Signature : Signature<decltype(&Formula::operator())> {};

/// The types that one of the formulas below takes and returns.
template <class Closure, class Returned, class... Taken>
struct Signature<Returned (Closure::*)(Taken...) const> {
    using Result = Returned;
    static constexpr int arity = sizeof...(Taken);
    template <int Index>
    using Operand = std::tuple_element_t<Index, std::tuple<Taken...>>;
};

/// Returns `visit(formula)`, where `formula` is a lambda that computes `op` on the lanes `L`.
template <class L, class Visit>
auto with_formula(Op op, Visit&& visit) {
    namespace k = kernels;
    using F = typename L::F;
    using U = typename L::U;
    switch (op) {
        case Op::add: return visit([](F a, F b) { return a + b; });
        case Op::subtract: return visit([](F a, F b) { return a - b; });
        case Op::multiply: return visit([](F a, F b) { return a * b; });
        case Op::divide: return visit([](F a, F b) { return a / b; });
        case Op::negate: return visit([](F a) { return -a; });
        case Op::abs: return visit([](F a) { return abs(a); });
        case Op::floor: return visit([](F a) { return floor(a); });
        case Op::round_even: return visit([](F a) { return k::round_even(a); });
        case Op::fract: return visit([](F a) { return a - floor(a); });
        case Op::mod: return visit([](F a, F b) { return a - b * floor(a / b); });
        case Op::sqrt: return visit([](F a) { return sqrt(a); });
        case Op::min: return visit([](F a, F b) { return min(a, b); });
        case Op::max: return visit([](F a, F b) { return max(a, b); });
        case Op::clamp: return visit([](F a, F low, F high) { return k::clamp(a, low, high); });
        case Op::mix: return visit([](F a, F b, F t) { return a * (1.0F - t) + b * t; });
        case Op::less: return visit([](F a, F b) { return select(a < b, F(1.0F), F(0.0F)); });
        case Op::less_equal:
            return visit([](F a, F b) { return select(a <= b, F(1.0F), F(0.0F)); });
        case Op::equal: return visit([](F a, F b) { return select(a == b, F(1.0F), F(0.0F)); });
        case Op::select: return visit([](F test, F a, F b) { return select(test == 0.0F, b, a); });
        case Op::word_add: return visit([](U a, U b) { return a + b; });
        case Op::word_multiply: return visit([](U a, U b) { return a * b; });
        case Op::top_byte:  // Of the product, over 255.
            return visit([](U a, U b) { return signed_to_float((a * b) >> 24) * (1.0F / 255); });
        case Op::sin: return visit([](F a) { return k::sin(a); });
        case Op::cos: return visit([](F a) { return k::cos(a); });
        case Op::asin: return visit([](F a) { return k::asin(a); });
        case Op::atan2: return visit([](F y, F x) { return k::atan2(y, x); });
        case Op::exp2: return visit([](F a) { return k::exp2(a); });
        case Op::log2: return visit([](F a) { return k::log2(a); });
        case Op::pow: return visit([](F a, F b) { return k::pow(a, b); });
        case Op::to_srgb: return visit([](F a) { return k::to_srgb(a); });
        case Op::to_linear: return visit([](F a) { return k::to_linear(a); });
        case Op::snoise: return visit([](F x, F y, F z) { return k::snoise(x, y, z); });
        case Op::geometric_sum:
            return visit([](U ratio, F n) { return k::geometric_sum(ratio, n); });
        case Op::hash_float:  // Both zeros hash alike.
            return visit([](F a) { return k::hash_word(select(a == 0.0F, U(0U), bits_of(a))); });
        case Op::hash_word: return visit([](U a) { return k::hash_word(a); });
        case Op::hash_pair: return visit([](U a, U b) { return k::hash_pair(a, b); });
        case Op::unit: return visit([](U a) { return k::unit_float(a); });

        case Op::constant:
        case Op::column:
        case Op::row:
        case Op::slice:
        case Op::frame:
        case Op::seed:
        case Op::argument:
        case Op::origin:
        case Op::widen:
        case Op::narrow:
        case Op::wide_add:
        case Op::wide_multiply:
        case Op::wide_divide:
        case Op::wide_mod:
        case Op::load:
        case Op::fetch:
        case Op::noise: break;
    }
    std::abort();
}

/// Calls `formula` with `operand(Type{}, index)` for each of its operands.
template <class Formula, class Fetch>
TEXKILN_INLINE auto apply(Formula formula, Fetch&& operand) {
    using S = Signature<Formula>;
    return [&]<int... Index>(std::integer_sequence<int, Index...>) TEXKILN_INLINE_LAMBDA {
        return formula(operand(typename S::template Operand<Index>{}, Index)...);
    }
    (std::make_integer_sequence<int, S::arity>{});
}

}  // namespace texkiln::ir
