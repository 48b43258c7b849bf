// Nodes that map one value to another.
#include <vector>

#include "core/nodes/color.h"
#include "core/nodes/easing.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

struct Ramp {
    static constexpr std::string_view name = "ramp";
    static constexpr std::string_view doc =
        "Maps a float to colours or other values through a gradient.";

    enum class Interpolation { linear, smooth, constant };
    enum class Space { linear, oklab, srgb };

    Field in;
    std::vector<Stop> stops;
    Interpolation interpolation = Interpolation::linear;
    Space space = Space::linear;

    void describe(Schema& s) {
        s.field("in", in, "The position on the gradient. Beyond the ends, they continue.");
        s.stops("stops", stops,
                "Pairs [position, value]. Two at one position make a hard edge. Positions are "
                "constants; values may be fields.");
        s.choice("interpolation", interpolation, {"linear", "smooth", "constant"},
                 "Between stops: straight, eased at both ends, or held until the next.");
        s.choice("space", space, {"linear", "oklab", "srgb"},
                 "Where colours blend: in linear light, in steps that look even, or as most image "
                 "editors do.");
    }

    Value lower(Context& c, const Point& at) const {
        const Scalar x = c.sample_float(in, at);
        Scalar brightest = 1;
        const auto value_of = [&](const Stop& stop) {
            const Value value = c.sample(stop.value, at);
            if (space == Space::linear) return value;
            if (!value.is_color()) {
                throw Error(
                    stop.value.span,
                    "with this 'space' every stop must be a colour, not a " + value.type_name());
            }
            for (int i = 0; i < 3; ++i) brightest = max(brightest, value[i]);
            return space == Space::oklab ? to_cone_roots(value) : Value::color(to_srgb(value));
        };
        Value result = value_of(stops[0]);
        for (std::size_t i = 1; i < stops.size(); ++i) {
            const Stop& stop = stops[i];
            const bool held = interpolation == Interpolation::constant;
            Scalar t = saturate(progress(x, stops[held ? i : i - 1].position, stop.position));
            if (interpolation == Interpolation::smooth) t = eased(t);
            const Value next = value_of(stop);
            result = located(stop.value.span, [&] { return mix(result, next, t); });
        }
        if (space == Space::linear) return result;
        if (space == Space::srgb) return Value::color(to_linear(result));
        // A straight line in Oklab can leave the gamut that its ends lie in.
        return map([&](const Scalar& part) { return min(max(part, 0), brightest); },
                   from_cone_roots(result));
    }
};

/// Slopes by Fritsch and Butland, "A method for constructing local monotone piecewise cubic
/// interpolants", 1984.
struct Curves {
    static constexpr std::string_view name = "curves";
    static constexpr std::string_view doc =
        "Maps values, part by part, through a smooth curve that never overshoots its points. A "
        "colour changes in linear light.";

    Field in;
    std::vector<Stop> points;

    void describe(Schema& s) {
        s.field("in", in, "The value to adjust. Beyond the outer points, the curve is level.");
        s.stops("points", points,
                "Pairs [input, output]. An output that is a vector gives each part its own curve.");
    }

    Value lower(Context& c, const Point& at) const {
        std::vector<Value> operands = {c.sample(in, at)};
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (i > 0 && points[i].position == points[i - 1].position) {
                throw Error(points[i].value.span, "two points of a curve have the same input",
                            "a 'ramp' can make a hard edge");
            }
            operands.push_back(c.sample(points[i].value, at));
        }
        return componentwise(operands,
                             [&](Operands parts) { return curve(parts[0], parts.subspan(1)); });
    }

private:
    Scalar curve(const Scalar& x, Operands outputs) const {
        const std::size_t last = points.size() - 1;
        const auto run = [&](std::size_t i) { return points[i + 1].position - points[i].position; };
        const auto chord = [&](std::size_t i) { return (outputs[i + 1] - outputs[i]) / run(i); };
        const auto slope = [&](std::size_t i) {
            if (i == 0 || i == last) return chord(i == 0 ? 0 : i - 1);
            const double weight = (run(i - 1) + 2 * run(i)) / (3 * (run(i - 1) + run(i)));
            const Scalar product = chord(i - 1) * chord(i);
            const Scalar rises_on = less(0, product);
            return select(rises_on, product, 0) /
                   select(rises_on, mix(chord(i - 1), chord(i), weight), 1);
        };
        Scalar y = outputs[0];
        for (std::size_t i = 0; i < last; ++i) {
            const Scalar t = saturate(progress(x, points[i].position, points[i + 1].position));
            const Scalar bow = mix(slope(i) - chord(i), chord(i) - slope(i + 1), t) * run(i);
            y = mix(y, outputs[i + 1], t) + t * (1 - t) * bow;
        }
        return y;
    }
};

struct Hsl {
    static constexpr std::string_view name = "hsl";
    static constexpr std::string_view doc =
        "Adjusts a colour's hue, saturation and lightness, as CSS defines them on sRGB.";

    Field in;
    Field hue = 0;
    Field saturation = 1;
    Field lightness = 0;

    void describe(Schema& s) {
        s.field("in", in, "The colour. It is held to [0, 1].");
        s.field("hue", hue, "Degrees to turn: 120 makes red green.");
        s.field("saturation", saturation, {0, 100}, "A factor: 0 makes grey.");
        s.field("lightness", lightness, {-1, 1}, "The share of the way to white, or to black.");
    }

    Value lower(Context& c, const Point& at) const {
        const Value given = c.sample(in, at);
        if (!given.is_color()) {
            throw Error(in.span, "'in' must be a colour, not a " + given.type_name(),
                        "color() makes one from linear values");
        }
        const Value rgb = to_srgb(map(ir::saturate, given.data()));
        const Scalar high = greatest(rgb);
        const Scalar chroma = high - least(rgb);
        const auto room = [](const Scalar& level) { return min(level, 1 - level); };
        const Scalar level = high - chroma * 0.5;
        const Scalar lift = c.sample_float(lightness, at);
        const Scalar new_level = saturate(mix(level, less(0, lift), abs(lift)));
        const Scalar swing = room(new_level) * saturate(chroma * c.sample_float(saturation, at) /
                                                        max(2 * room(level), 1e-20));

        const auto sixths_from = [&](int i) {
            return 2 * i + (rgb[(i + 1) % 3] - rgb[(i + 2) % 3]) / max(chroma, 1e-20);
        };
        const Scalar sixths = c.sample_float(hue, at) / 60 +
                              select(equal(high, rgb[0]), sixths_from(0),
                                     select(equal(high, rgb[1]), sixths_from(1), sixths_from(2)));
        const Value result = to_linear(Value::generate(3, [&](int i) {
            const Scalar from_opposite = abs(mod(sixths - 2 * i, 6) - 3);
            return saturate(new_level + swing * (2 * saturate(from_opposite - 1) - 1));
        }));
        return recolored(given, result);
    }
};

struct Levels {
    static constexpr std::string_view name = "levels";
    static constexpr std::string_view doc =
        "Stretches one range of values onto another, part by part. A colour changes in linear "
        "light.";

    Field in;
    Field in_low = 0;
    Field in_high = 1;
    Field gamma = 1;
    Field out_low = 0;
    Field out_high = 1;
    bool clamp = true;

    void describe(Schema& s) {
        s.field("in", in, "The value to adjust.");
        s.field("in_low", in_low, "The input that becomes `out_low`.");
        s.field("in_high", in_high, "The input that becomes `out_high`.");
        s.field("gamma", gamma, {0.01, 100}, "Above 1 lifts the middle, and below 1 lowers it.");
        s.field("out_low", out_low, "The low end of the result.");
        s.field("out_high", out_high, "The high end of the result.");
        s.flag("clamp", clamp, "Keeps the result between the two ends.");
    }

    Value lower(Context& c, const Point& at) const {
        const auto curve = [&](const Scalar& x, const Scalar& low, const Scalar& high,
                               const Scalar& lift) {
            const Scalar t = progress(x, low, high);
            if (clamp) return pow(saturate(t), 1 / lift);
            return lift.known() == 1 ? t : select(less(t, 0), t, pow(t, 1 / lift));
        };
        const Value t = map(curve, c.sample(in, at), c.sample(in_low, at), c.sample(in_high, at),
                            c.sample(gamma, at));
        return map([](const Scalar& s, const Scalar& low,
                      const Scalar& high) { return mix(low, high, s); },
                   t, c.sample(out_low, at), c.sample(out_high, at));
    }
};

}  // namespace

std::vector<NodeType> tone_nodes() {
    return {node_type<Ramp>(), node_type<Levels>(), node_type<Curves>(), node_type<Hsl>()};
}

}  // namespace texkiln::nodes
