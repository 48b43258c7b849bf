// Lays one field over another, by the formulas of W3C's "Compositing and Blending Level 1".
#include <vector>

#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

enum class Mode {
    normal,
    add,
    subtract,
    multiply,
    screen,
    overlay,
    hard_light,
    soft_light,
    darken,
    lighten,
    difference,
    dodge,
    burn,
};

Scalar screen(const Scalar& a, const Scalar& b) {
    return a + b - a * b;
}

Scalar hard_light(const Scalar& base, const Scalar& layer) {
    return select(less_equal(layer, 0.5), base * (2 * layer), screen(base, 2 * layer - 1));
}

Scalar soft_light(const Scalar& base, const Scalar& layer) {
    const Scalar lifted =
        select(less_equal(base, 0.25), ((16 * base - 12) * base + 4) * base, sqrt(base));
    const Scalar change = select(less_equal(layer, 0.5), base * (1 - base), lifted - base);
    return base + (2 * layer - 1) * change;
}

Scalar dodge(const Scalar& base, const Scalar& layer) {
    return min(base / max(1 - layer, 1e-20), 1);
}

Scalar blend_channel(Mode mode, const Scalar& base, const Scalar& layer) {
    switch (mode) {
        case Mode::normal: break;
        case Mode::add: return base + layer;
        case Mode::subtract: return base - layer;
        case Mode::multiply: return base * layer;
        case Mode::screen: return screen(base, layer);
        case Mode::overlay: return hard_light(layer, base);
        case Mode::hard_light: return hard_light(base, layer);
        case Mode::soft_light: return soft_light(base, layer);
        case Mode::darken: return min(base, layer);
        case Mode::lighten: return max(base, layer);
        case Mode::difference: return abs(base - layer);
        case Mode::dodge: return dodge(base, layer);
        case Mode::burn: return 1 - dodge(1 - base, 1 - layer);
    }
    return layer;
}

struct Blend {
    static constexpr std::string_view name = "blend";
    static constexpr std::string_view doc =
        "Lays one field over another. Colours blend in linear light, and a layer with alpha covers "
        "only that much. The result has alpha if the base has.";

    Field base;
    Field layer;
    Mode mode = Mode::normal;
    Field opacity = 1;
    Field mask = 1;

    void describe(Schema& s) {
        s.field("base", base, "What lies beneath.");
        s.field("layer", layer, "What is laid over it.");
        s.choice("mode", mode,
                 {"normal", "add", "subtract", "multiply", "screen", "overlay", "hard_light",
                  "soft_light", "darken", "lighten", "difference", "dodge", "burn"},
                 "How the two combine, as in an image editor.");
        s.field("opacity", opacity, {0, 1}, "The strength of the layer.");
        s.field("mask", mask, "Multiplies the opacity. The product is held to [0, 1].");
    }

    Value lower(Context& c, const Point& at) const {
        const Value below = c.sample(base, at);
        const Value above = c.sample(layer, at);
        const Scalar cover =
            saturate(c.sample_float(opacity, at) * c.sample_float(mask, at)) * above.alpha();
        const Scalar alpha = mix(below.alpha(), 1, cover);
        const Scalar share = below.has_alpha() ? cover / max(alpha, 1e-20) : cover;
        const auto composite = [&](const Scalar& b, const Scalar& a) {
            return mix(b, mix(a, blend_channel(mode, b, a), below.alpha()), share);
        };
        const Value result = map(composite, below, above);
        if (below.has_alpha()) return result.with_alpha(alpha);
        return result.is_color() ? Value::color(result.data()) : result;
    }
};

}  // namespace

std::vector<NodeType> blend_nodes() {
    return {node_type<Blend>()};
}

}  // namespace texkiln::nodes
