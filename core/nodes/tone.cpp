// Nodes that map one value to another.
#include <vector>

#include "core/nodes/easing.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

struct Ramp {
    static constexpr std::string_view name = "ramp";
    static constexpr std::string_view doc =
        "Maps a float to colours or other values through a gradient. Colours blend in linear "
        "light.";

    enum class Interpolation { linear, smooth, constant };

    Field in;
    std::vector<Stop> stops;
    Interpolation interpolation = Interpolation::linear;

    void describe(Schema& s) {
        s.field("in", in, "The position on the gradient. Beyond the ends, they continue.");
        s.stops("stops", stops,
                "Pairs [position, value]. Two at one position make a hard edge. Positions are "
                "constants; values may be fields.");
        s.choice("interpolation", interpolation, {"linear", "smooth", "constant"},
                 "Between stops: straight, eased at both ends, or held until the next.");
    }

    Value lower(Context& c, const Point& at) const {
        const Scalar x = c.sample_float(in, at);
        Value result = c.sample(stops[0].value, at);
        for (std::size_t i = 1; i < stops.size(); ++i) {
            const Stop& stop = stops[i];
            const bool held = interpolation == Interpolation::constant;
            Scalar t = saturate(progress(x, stops[held ? i : i - 1].position, stop.position));
            if (interpolation == Interpolation::smooth) t = eased(t);
            const Value next = c.sample(stop.value, at);
            result = located(stop.value.span, [&] { return mix(result, next, t); });
        }
        return result;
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
    return {node_type<Ramp>(), node_type<Levels>()};
}

}  // namespace texkiln::nodes
