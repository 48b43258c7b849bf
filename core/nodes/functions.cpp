#include "core/nodes/functions.h"

#include <fmt/format.h>

#include <numbers>
#include <vector>

#include "core/nodes/easing.h"
#include "core/nodes/geometry.h"

namespace texkiln::nodes {
namespace {

using ir::Op;
using S = const Scalar&;

constexpr double pi = std::numbers::pi;

/// A function that works part by part, with as many arguments as `formula` has.
template <class... Parts>
Function each(std::string_view name, Scalar (*formula)(Parts...)) {
    constexpr int arity = sizeof...(Parts);
    return {name, arity, arity, [formula](Context&, Arguments arguments) {
                return [&]<std::size_t... I>(std::index_sequence<I...>) {
                    return map(formula, arguments[I]...);
                }
                (std::index_sequence_for<Parts...>{});
            }};
}

template <Op Which>
Scalar unary(S x) {
    return emit(Which, {x});
}

constexpr auto sine = unary<Op::sin>;
constexpr auto cosine = unary<Op::cos>;

Scalar exponential(S x) {
    return unary<Op::exp2>(x * std::numbers::log2e);
}

Scalar hyperbolic_tangent(S x) {
    return 1 - 2 / (exponential(2 * x) + 1);
}

Scalar smoothstep(S low, S high, S x) {
    return eased(saturate(progress(x, low, high)));
}

Value arc_tangent(Context& /*context*/, Arguments a) {
    return map([](S y, S x) { return emit(Op::atan2, {y, x}); }, a[0], a.size() == 2 ? a[1] : 1);
}

Value cross(Context& /*context*/, Arguments arguments) {
    const Value a = arguments[0].data();
    const Value b = arguments[1].data();
    if (a.size() != 3 || b.size() != 3) throw Error("'cross' takes two vec3");
    return Value::generate(3, [&](int i) {
        return a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    });
}

Value make_color(Context& /*context*/, Arguments a) {
    if (a.size() > 2) return Value::color(concatenate(a, static_cast<int>(a.size())));
    if (a[0].size() == 2)
        throw Error("a colour is made from a float, a vec3 or a vec4, not a vec2");
    if (a.size() == 2) return a[0].with_alpha(as_float(a[1], "alpha"));
    return Value::color(a[0].is_float() ? concatenate(a, 3) : a[0]);
}

Value decode_srgb(Context& /*context*/, Arguments a) {
    if (a[0].is_color()) throw Error("a colour is linear already", "use .rgb for its values");
    return to_linear(a[0]);
}

Value random(Context& c, Arguments a) {
    std::vector<Scalar> keys = {a.size() == 2 ? as_float(a[1], "the second argument") : 0};
    keys.insert(keys.end(), a[0].parts().rbegin(), a[0].parts().rend());
    return c.random(c.seed_for("random", 0), keys);
}

/// The argument as plain floats, if it is a vector of this size.
Value vector_for(std::string_view function, int size, const Value& value) {
    if (value.size() == size && !value.is_color()) return map(ir::collapsed, value);
    throw Error(fmt::format("'{}' takes a vec{}, not a {}", function, size, value.type_name()));
}

Value snoise(Context& /*context*/, Arguments a) {
    const Value v = vector_for("snoise", 3, a[0]);
    return emit(Op::snoise, {v[0], v[1], v[2]});
}

// The next two are from Martin Evans's "Random Gibberish In Which Gibberish Pours Forth", 2015.

Value sin_hash(Context& /*context*/, Arguments a) {
    const Value v = vector_for("sin_hash", 2, a[0]);
    const Scalar scale = abs(as_float(a[1], "the seed")) + 1;
    return fract(sine(v[0] * (12.9898 * scale) + v[1] * (78.233 * scale)) * 43758.5453);
}

Value gelfond_hash(Context& /*context*/, Arguments a) {
    const Value v = vector_for("gelfond_hash", 2, a[0]);
    const Scalar along = v[0] * 23.1406926327792690 + v[1] * 2.6651441426902251;  // e^pi, 2^sqrt(2)
    return fract(cosine(mod(123456789, 1e-7 + 256 * along)));
}

Value pack16(Context& /*context*/, Arguments a) {
    const Scalar whole =
        emit(Op::clamp, {unary<Op::round_even>(as_float(a[0], "the argument")), 0, 65535});
    const std::array bytes = {floor(whole / 256), mod(whole, 256)};
    return Value::generate(2, [&](int i) { return bytes[i] / 255; });
}

template <int Size>
Value make_vector(Context& /*context*/, Arguments a) {
    return concatenate(a, Size);
}

std::vector<Function> make_functions() {
    return {
        each("sin", sine),
        each("cos", cosine),
        each(
            "tan", +[](S x) { return sine(x) / cosine(x); }),
        each("asin", unary<Op::asin>),
        each(
            "acos", +[](S x) { return pi / 2 - unary<Op::asin>(x); }),
        {"atan", 1, 2, arc_tangent},
        each(
            "sinh", +[](S x) { return (exponential(x) - exponential(-x)) * 0.5; }),
        each(
            "cosh", +[](S x) { return (exponential(x) + exponential(-x)) * 0.5; }),
        each("tanh", hyperbolic_tangent),
        each(
            "radians", +[](S x) { return x * (pi / 180); }),
        each(
            "degrees", +[](S x) { return x * (180 / pi); }),

        each("pow", ir::pow),
        each("exp", exponential),
        each("exp2", unary<Op::exp2>),
        each(
            "log", +[](S x) { return unary<Op::log2>(x) * std::numbers::ln2; }),
        each("log2", unary<Op::log2>),
        each("sqrt", ir::sqrt),
        each(
            "inversesqrt", +[](S x) { return 1 / sqrt(x); }),

        each("abs", ir::abs),
        each(
            "sign", +[](S x) { return less(0, x) - less(x, 0); }),
        each("floor", ir::floor),
        each(
            "ceil", +[](S x) { return 0 - floor(-x); }),
        each("round", unary<Op::round_even>),
        each(
            "trunc", +[](S x) { return ir::select(less(x, 0), 0 - floor(-x), floor(x)); }),
        each("fract", ir::fract),
        each("mod", ir::mod),
        each("min", ir::min),
        each("max", ir::max),
        each(
            "clamp",
            +[](S x, S low, S high) {
                return emit(Op::clamp, {x, low, high});
            }),
        each("saturate", ir::saturate),
        each("step", ir::less_equal),
        each("smoothstep", smoothstep),
        {"mix", 3, 3, [](Context&, Arguments a) { return mix(a[0], a[1], a[2]); }},

        {"length", 1, 1, [](Context&, Arguments a) { return length(a[0]); }},
        {"distance", 2, 2, [](Context&, Arguments a) { return length(a[0] - a[1]); }},
        {"dot", 2, 2, [](Context&, Arguments a) { return dot(a[0], a[1]); }},
        {"cross", 2, 2, cross},
        {"normalize", 1, 1, [](Context&, Arguments a) { return normalize(a[0]); }},
        {"reflect", 2, 2,
         [](Context&, Arguments a) { return a[0] - a[1] * Value(2 * dot(a[0], a[1])); }},

        {"float", 1, 1, make_vector<1>},
        {"vec2", 1, 2, make_vector<2>},
        {"vec3", 1, 3, make_vector<3>},
        {"vec4", 1, 4, make_vector<4>},
        {"color", 1, 4, make_color},
        {"to_srgb", 1, 1, [](Context&, Arguments a) { return to_srgb(a[0]); }},
        {"to_linear", 1, 1, decode_srgb},
        {"pack16", 1, 1, pack16},

        {"random", 1, 2, random},
        {"snoise", 1, 1, snoise},
        {"sin_hash", 2, 2, sin_hash},
        {"gelfond_hash", 1, 1, gelfond_hash},
    };
}

}  // namespace

std::span<const Function> functions() {
    static const std::vector<Function> all = make_functions();
    return all;
}

}  // namespace texkiln::nodes
