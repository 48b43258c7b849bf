// Filters that average their input over a neighbourhood.
#include <algorithm>
#include <vector>

#include "core/nodes/geometry.h"
#include "core/nodes/layer.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

constexpr Range lengths = {0, 1e9};

struct Blur {
    static constexpr std::string_view name = "blur";
    static constexpr std::string_view doc =
        "A Gaussian blur, along every axis. Its cost does not grow with `sigma`. Colours blur in "
        "linear light.";
    static constexpr bool is_filter = true;

    Field in;
    double sigma = 0.01;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.constant("sigma", sigma, lengths, "The standard deviation, in units of `p`.");
    }

    Value lower(Context& c, const Point& at) const {
        return Layer::of(c, at, in).blurred(sigma).at(at);
    }
};

struct Sharpen {
    static constexpr std::string_view name = "sharpen";
    static constexpr std::string_view doc =
        "An unsharp mask: in + amount * (in - blur). The result may leave the input's range.";
    static constexpr bool is_filter = true;

    Field in;
    double sigma = 0.002;
    Field amount = 1;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.constant("sigma", sigma, lengths,
                   "The size of the detail to bring out, in units of `p`.");
        s.field("amount", amount, "How much of that detail is added.");
    }

    Value lower(Context& c, const Point& at) const {
        const Value sharp = c.sample(in, at);
        return sharp +
               (sharp - Layer::of(c, at, in).blurred(sigma).at(at)) * c.sample_float(amount, at);
    }
};

struct DirectionalBlur {
    static constexpr std::string_view name = "directional_blur";
    static constexpr std::string_view doc =
        "The mean along a straight line through each point, as if the picture had moved.";
    static constexpr bool is_filter = true;

    Field in;
    double length = 0.05;
    double angle = 0;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.constant("length", length, lengths, "Of the whole line, in units of `p`.");
        s.constant("angle", angle, {-1e6, 1e6}, "Degrees clockwise from the horizontal.");
    }

    /// Each pass takes taps as far apart as the one before reached, so their numbers multiply.
    Value lower(Context& c, const Point& at) const {
        constexpr int taps = 8;
        const double texel = std::min(c.canvas().step(0), c.canvas().step(1));
        double spacing = length / taps;
        while (spacing > texel / 2) spacing /= taps;

        const Value direction = turned(along(0, 1, at), angle);
        Layer layer = Layer::of(c, at, in);
        const auto smear = [&](const Point& point) {
            return mean(taps, [&](int i) {
                return layer.beside(point, direction * Value((i - (taps - 1) / 2.0) * spacing));
            });
        };
        for (; spacing * taps < length; spacing *= taps) layer = Layer::of(c, at, smear);
        return smear(at);
    }
};

struct SlopeBlur {
    static constexpr std::string_view name = "slope_blur";
    static constexpr std::string_view doc =
        "Smears a picture down the slopes of another, within each slice. With `min` and a noisy "
        "slope, it chips and wears edges.";
    static constexpr bool is_filter = true;

    enum class Mode { mean, min, max };

    Field in;
    Field slope;
    Field length = 0.02;
    double steep = 4;
    double steps = 8;
    Mode mode = Mode::mean;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.field("slope", slope, "A height field. The picture runs from high to low.");
        s.field("length", length,
                "The longest smear, in units of `p`. A negative one runs uphill.");
        s.constant("steep", steep, {1e-6, 1e9},
                   "The rise for each unit of `p` from which smears are that long. For a noise, "
                   "about its frequency.");
        s.constant("steps", steps, {1, 64, true},
                   "Samples along each smear, after the point itself.");
        s.choice("mode", mode, {"mean", "min", "max"}, "How the samples combine.");
    }

    Value lower(Context& c, const Point& at) const {
        const Layer heights = Layer::of_float(c, at, slope);
        const Value uphill = Value::generate(
            at.p.size(), [&](int axis) { return axis < 2 ? heights.slope(at, axis) : 0; });
        const Scalar scale = 1 / max(sqrt(dot(uphill, uphill)), steep);
        // The clamp changes nothing, but shows how wide a margin the picture needs.
        const Value reach = map(
            [&](const Scalar& part) {
                return part.known() ? part
                                    : emit(ir::Op::clamp, {part * scale, -1, 1}) *
                                          c.sample_float(length, at);
            },
            uphill);

        const Layer picture = Layer::of(c, at, in);
        const auto tap = [&](int i) {
            return i == 0 ? picture.at(at) : picture.beside(at, reach * Value(i / steps));
        };
        const int taps = static_cast<int>(steps) + 1;
        return mode == Mode::mean ? mean(taps, tap)
                                  : fold(taps, tap, mode == Mode::min ? ir::min : ir::max);
    }
};

}  // namespace

std::vector<NodeType> blur_nodes() {
    return {node_type<Blur>(), node_type<DirectionalBlur>(), node_type<SlopeBlur>(),
            node_type<Sharpen>()};
}

}  // namespace texkiln::nodes
