// Filters that derive maps from a height field.
#include <vector>

#include "core/nodes/layer.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

constexpr Range radii = {1e-9, 1e9};

/// The sine of the angle with this tangent.
Scalar sine_of(const Scalar& tangent) {
    return emit(ir::Op::clamp, {tangent / sqrt(1 + tangent * tangent), -1, 1});
}

struct Occlusion {
    static constexpr std::string_view name = "occlusion";
    static constexpr std::string_view doc =
        "Ambient occlusion: 1 in the open and on even slopes, and less in hollows. With s = radius "
        "/ 2, / 6 and / 18, the horizon's tangent is taken as 2 * height * (blur(s) - in) / s, but "
        "at least 0. The result is the product of 1 - strength * sin(horizon) / 2.";
    static constexpr bool is_filter = true;

    Field in;
    Field height = 0.01;
    double radius = 0.04;
    Field strength = 1;

    void describe(Schema& s) {
        s.field("in", in, "The height field.");
        s.field("height", height, "The height that `in` = 1 stands for, as for `normal`.");
        s.constant("radius", radius, radii, "How far off a rise still shades, in units of `p`.");
        s.field("strength", strength, {0, 2}, "How dark hollows get.");
    }

    Value lower(Context& c, const Point& at) const {
        const Layer heights = Layer::of_float(c, at, in);
        const auto openness = [&](const Point& point) {
            const Scalar scale = c.sample_float(height, point);
            const Scalar shade = saturate(c.sample_float(strength, point) / 2);
            Scalar open = 1;
            for (const double sigma : {radius / 2, radius / 6, radius / 18}) {
                const Scalar rise = heights.blurred(sigma).at(point)[0] - heights.at(point)[0];
                open = open * (1 - shade * sine_of(max(rise * (scale * (2 / sigma)), 0)));
            }
            return open;
        };
        // As a layer of its own, it lets three planes go early.
        return Layer::of(c, at, openness).at(at);
    }
};

struct Curvature {
    static constexpr std::string_view name = "curvature";
    static constexpr std::string_view doc =
        "0.5 where a height field is flat or evenly sloped, up to 1 on ridges and edges, and down "
        "to 0 in creases. It is 0.5 + sin(atan(2 * height * (in - blur(radius)) / radius)) / 2.";
    static constexpr bool is_filter = true;

    Field in;
    Field height = 0.01;
    double radius = 0.004;

    void describe(Schema& s) {
        s.field("in", in, "The height field.");
        s.field("height", height, "The height that `in` = 1 stands for. More gives more contrast.");
        s.constant("radius", radius, radii, "The width of the edges to find, in units of `p`.");
    }

    Value lower(Context& c, const Point& at) const {
        const Layer heights = Layer::of_float(c, at, in);
        const Scalar bulge = heights.at(at)[0] - heights.blurred(radius).at(at)[0];
        return 0.5 + sine_of(bulge * (c.sample_float(height, at) * (2 / radius))) / 2;
    }
};

}  // namespace

std::vector<NodeType> relief_nodes() {
    return {node_type<Occlusion>(), node_type<Curvature>()};
}

}  // namespace texkiln::nodes
