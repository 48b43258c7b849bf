// Nodes that look values up in a table, or stand in for one.
#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <vector>

#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

enum class Filter { linear, nearest };

void describe_filter(Schema& s, Filter& filter) {
    s.choice("filter", filter, {"linear", "nearest"},
             "Between entries i and i + 1: a blend of the two, or entry i.");
}

/// A position in a table, counting entries from 0, as the sum of two parts.
struct Index {
    Scalar first;
    Scalar second = 0;
};

/// `addend` plus the entry at `index`. Beyond the ends, they continue.
Scalar look_up(Context& c, int table, const Index& index, Filter filter, const Scalar& addend = 0) {
    ir::Builder& b = c.builder();
    const auto entry = [&](const Index& at, const Scalar& plus) {
        return Scalar(b, b.load(table, at.first.id(b), at.second.id(b), plus.id(b)));
    };
    if (filter == Filter::nearest) return entry(index, addend);
    const Scalar position = collapsed(index.first + index.second);
    const Scalar whole = floor(position);
    const Scalar below = entry({whole}, 0);
    return addend + (below + entry({whole, 1}, -below) * (position - whole));
}

/// One part of each entry, for `laps` times round and on to the first again.
std::vector<float> laps_of(const std::vector<Value>& entries, int part, int laps) {
    std::vector<float> numbers(laps > 0 ? laps * entries.size() + 1 : entries.size());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        numbers[i] =
            static_cast<float>(*entries[i % entries.size()][part].known()) + 0.0F;  // Never -0.
    }
    return numbers;
}

struct Table {
    static constexpr std::string_view name = "table";
    static constexpr std::string_view doc = "Looks a value up in a list.";

    List values;
    Field in;
    bool wrap = false;
    Filter filter = Filter::linear;

    void describe(Schema& s) {
        s.list("values", values,
               "The entries: all numbers, all vectors of one size, or all colours.");
        s.field("in", in, "Where to look, counting entries from 0.");
        s.flag("wrap", wrap, "The first entry follows the last. Otherwise the ends continue.");
        describe_filter(s, filter);
    }

    Value lower(Context& c, const Point& at) const {
        const std::vector<Value>& entries = values.entries;
        const Scalar given = c.sample_float(in, at);
        const Scalar position = wrap ? mod(given, static_cast<double>(entries.size())) : given;
        const Value result = Value::generate(entries[0].size(), [&](int part) {
            return look_up(c, c.builder().table(laps_of(entries, part, wrap ? 1 : 0)), {position},
                           filter);
        });
        return entries[0].is_color() ? Value::color(result) : result;
    }
};

struct PlaneWaves {
    static constexpr std::string_view name = "plane_waves";
    static constexpr std::string_view doc =
        "The sum over i of profile[(a[i] * p.x + b[i] * p.y) / divisor], where the profile wraps. "
        "A few such waves make endless terrain.";

    List a;
    List b;
    double divisor = 1;
    List profile;
    Filter filter = Filter::linear;

    void describe(Schema& s) {
        s.list("a", a, "Each wave's rate along x.");
        s.list("b", b, "Each wave's rate along y.");
        s.constant("divisor", divisor, {1e-6, 1e9}, "Divides all the rates.");
        s.list("profile", profile, "The heights along one period of a wave.");
        describe_filter(s, filter);
    }

    Value lower(Context& c, const Point& at) const {
        for (const List* list : {&a, &b, &profile}) {
            located(list->span, [&] { as_float(list->entries[0], "each entry"); });
        }
        if (a.entries.size() != b.entries.size()) {
            throw Error(b.span, fmt::format("'a' has {} numbers, but 'b' has {}", a.entries.size(),
                                            b.entries.size()));
        }

        // Each axis is wrapped apart, which costs nothing for each texel and keeps the sum small
        // and exact. Dividing them apart is exact too if the divisor is a power of two.
        const bool apart = ir::is_power_of_two(divisor);
        const double period = static_cast<double>(profile.entries.size()) * divisor;
        const auto phase = [&](const Scalar& rate, int axis) {
            return rate.known() == 0 ? Scalar(0)
                                     : mod(at.p[axis] * rate, period) / (apart ? divisor : 1);
        };
        const int heights = c.builder().table(laps_of(profile.entries, 0, 2));
        Scalar sum = 0;
        for (std::size_t i = 0; i < a.entries.size(); ++i) {
            const Scalar x = phase(a.entries[i][0], 0);
            const Scalar y = phase(b.entries[i][0], 1);
            sum = look_up(c, heights, apart ? Index{x, y} : Index{(x + y) / divisor}, filter, sum);
        }
        return sum;
    }
};

enum class Spread { asin, sine, linear, normal };

/// The inverse of the normal distribution with deviation 1/6, cut off at three deviations, less
/// 1/2. A minimax fit in the variable of Giles's "Approximating the erfinv Function", 2010.
Scalar normal_quantile(const Scalar& s) {
    const Scalar w = -emit(ir::Op::log2, {1 - s * s * 0.99460769677});
    Scalar sum = 0;
    for (const double coefficient : {6.12631013e-9, -2.37136391e-7, 3.29532304e-6, -1.14325449e-5,
                                     -0.00017566506, 0.00129874027, 0.0378049091, 0.208321661}) {
        sum = sum.known() == 0 ? coefficient : sum * w + coefficient;
    }
    return emit(ir::Op::clamp, {s * sum, -0.5, 0.5});
}

/// Rises from 0 to 1 as `s` goes from -1 to 1.
Scalar exact_shape(Spread shape, const Scalar& s) {
    switch (shape) {
        case Spread::asin: return 0.5 + emit(ir::Op::asin, {s}) / std::numbers::pi;
        case Spread::sine: return 0.5 + emit(ir::Op::sin, {s * (std::numbers::pi / 2)}) * 0.5;
        case Spread::normal: return 0.5 + normal_quantile(s);
        case Spread::linear: break;
    }
    return 0.5 + s * 0.5;
}

/// Three odd terms, fitted for the least greatest error with both ends exact.
Scalar cheap_shape(Spread shape, const Scalar& s) {
    const auto fit = [&](double first, double third, int last_squares) {
        const Scalar square = s * s;
        return saturate(
            0.5 + s * (first + square * third + pow(square, last_squares) * (0.5 - first - third)));
    };
    switch (shape) {
        case Spread::asin: return fit(0.377287, -0.037386, 8);
        case Spread::sine: return fit(0.785121, -0.320855, 2);
        case Spread::normal: return fit(0.329083, -0.152485, 8);
        case Spread::linear: break;
    }
    return exact_shape(shape, s);
}

struct Distribution {
    static constexpr std::string_view name = "distribution";
    static constexpr std::string_view doc =
        "Gives evenly spread values another spread, in [0, 1]. It is a wave of period 1 in "
        "in * scale + offset, which rises from 0 to 1 and falls back, as the LUT of that shape "
        "does.";

    enum class Method { exact, table, curve };

    Field in;
    Spread shape = Spread::asin;
    Method method = Method::exact;
    Field scale = 1;
    Field offset = 0;

    void describe(Schema& s) {
        s.field("in", in,
                "Any number, such as a random one. A vector gives one value for each part.");
        s.choice("shape", shape, {"asin", "sine", "linear", "normal"},
                 "Favours the middle, favours the ends, is even, or is a bell of deviation 1/6.");
        s.choice(
            "method", method, {"exact", "table", "curve"},
            "The formula, a filtered look-up in the LUT of 512 texels, or a short polynomial.");
        s.field("scale", scale,
                "Multiplies `in`. Unrelated scales draw unrelated values from one input.");
        s.field("offset", offset, "Is added after that.");
    }

    Value lower(Context& c, const Point& at) const {
        const auto wave = [&](const Scalar& x) {
            if (method == Method::table) {
                return look_up(c, c.builder().table(texels()), {fract(x) * 512, 0.5},
                               Filter::linear);
            }
            const Scalar s = 1 - abs(fract(x) * 4 - 2);
            return method == Method::exact ? exact_shape(shape, s) : cheap_shape(shape, s);
        };
        return map(wave, c.sample(in, at).data() * c.sample(scale, at).data() +
                             c.sample(offset, at).data());
    }

private:
    /// The LUT, with the texel from its other end before and after it.
    std::vector<float> texels() const {
        std::vector<float> entries;
        for (int i = -1; i <= 512; ++i) {
            const int from_end = std::max(std::min(i, 511 - i), 0);
            entries.push_back(
                static_cast<float>(*exact_shape(shape, from_end / 127.5 - 1).known()));
        }
        return entries;
    }
};

}  // namespace

std::vector<NodeType> table_nodes() {
    return {node_type<Table>(), node_type<PlaneWaves>(), node_type<Distribution>()};
}

}  // namespace texkiln::nodes
