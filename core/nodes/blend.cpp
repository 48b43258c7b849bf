// Lays one field over another, by the formulas of W3C's "Compositing and Blending Level 1".
#include <vector>

#include "core/nodes/color.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

enum class Blending {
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
    exclusion,
    divide,
    linear_burn,
    linear_light,
    vivid_light,
    pin_light,
    // From here on, modes treat a colour as a whole.
    hue,
    saturation,
    color,
    luminosity,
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

Scalar burn(const Scalar& base, const Scalar& layer) {
    return 1 - dodge(1 - base, 1 - layer);
}

Scalar blend_channel(Blending mode, const Scalar& base, const Scalar& layer) {
    switch (mode) {
        case Blending::add: return base + layer;
        case Blending::subtract: return base - layer;
        case Blending::multiply: return base * layer;
        case Blending::screen: return screen(base, layer);
        case Blending::overlay: return hard_light(layer, base);
        case Blending::hard_light: return hard_light(base, layer);
        case Blending::soft_light: return soft_light(base, layer);
        case Blending::darken: return min(base, layer);
        case Blending::lighten: return max(base, layer);
        case Blending::difference: return abs(base - layer);
        case Blending::dodge: return dodge(base, layer);
        case Blending::burn: return burn(base, layer);
        case Blending::exclusion: return base + layer - 2 * base * layer;
        case Blending::divide: return base / max(layer, 1e-20);
        case Blending::linear_burn: return base + layer - 1;
        case Blending::linear_light: return base + 2 * layer - 1;
        case Blending::vivid_light:
            return select(less_equal(layer, 0.5), burn(base, 2 * layer),
                          dodge(base, 2 * layer - 1));
        case Blending::pin_light: return min(max(base, 2 * layer - 1), 2 * layer);
        case Blending::normal:
        case Blending::hue:
        case Blending::saturation:
        case Blending::color:
        case Blending::luminosity: break;
    }
    return layer;
}

/// Moves `rgb` to the luminance of `model`, and towards grey as far as it must to stay in [0, 1].
Value with_luminance_of(const Value& model, const Value& rgb) {
    const Scalar level = saturate(luminance(model));
    const Value tint = rgb - Value(luminance(rgb));
    const Scalar fit =
        min(level / max(-least(tint), 1e-20), (1 - level) / max(greatest(tint), 1e-20));
    return map(ir::saturate, Value(level) + tint * Value(min(fit, 1)));
}

Value with_saturation_of(const Value& model, const Value& rgb) {
    const auto chroma = [](const Value& v) { return greatest(v) - least(v); };
    return (rgb - Value(least(rgb))) * Value(chroma(model) / max(chroma(rgb), 1e-20));
}

Value blended(Blending mode, const Value& base, const Value& layer) {
    if (mode < Blending::hue) {
        return map([&](const Scalar& b, const Scalar& a) { return blend_channel(mode, b, a); },
                   base, layer);
    }
    if (!base.is_color() && !layer.is_color()) {
        throw Error("this mode needs a colour as its base or its layer");
    }
    // Adding a colour checks the types, and makes a float grey.
    const Value black = Value::color(Value::generate(3, [](int) { return 0; }));
    const Value below = (base + black).data();
    const Value above = (layer + black).data();
    if (mode == Blending::luminosity) return with_luminance_of(above, below);
    return with_luminance_of(below, mode == Blending::color ? above
                                    : mode == Blending::hue ? with_saturation_of(below, above)
                                                            : with_saturation_of(above, below));
}

Scalar strength(Context& c, const Field& opacity, const Field& mask, const Point& at) {
    return saturate(c.sample_float(opacity, at) * c.sample_float(mask, at));
}

void describe_strength(Schema& s, Field& opacity, Field& mask) {
    s.field("opacity", opacity, {0, 1}, "The strength of the layer.");
    s.field("mask", mask, "Multiplies the opacity. The product is held to [0, 1].");
}

struct Blend {
    static constexpr std::string_view name = "blend";
    static constexpr std::string_view doc =
        "Lays one field over another. Colours blend in linear light, and a layer with alpha covers "
        "only that much. The result has alpha if the base has.";

    Field base;
    Field layer;
    Blending mode = Blending::normal;
    Field opacity = 1;
    Field mask = 1;

    void describe(Schema& s) {
        s.field("base", base, "What lies beneath.");
        s.field("layer", layer, "What is laid over it.");
        s.choice(
            "mode", mode,
            {"normal",     "add",        "subtract",   "multiply",    "screen",       "overlay",
             "hard_light", "soft_light", "darken",     "lighten",     "difference",   "dodge",
             "burn",       "exclusion",  "divide",     "linear_burn", "linear_light", "vivid_light",
             "pin_light",  "hue",        "saturation", "color",       "luminosity"},
            "How the two combine, as in an image editor.");
        describe_strength(s, opacity, mask);
    }

    Value lower(Context& c, const Point& at) const {
        const Value below = c.sample(base, at);
        const Value above = c.sample(layer, at);
        const Scalar cover = strength(c, opacity, mask, at) * above.alpha();
        const Scalar alpha = mix(below.alpha(), 1, cover);
        const Scalar share = below.has_alpha() ? cover / max(alpha, 1e-20) : cover;
        const auto composite = [&](const Scalar& b, const Scalar& a, const Scalar& both) {
            return mix(b, mix(a, both, below.alpha()), share);
        };
        const Value result = map(composite, below, above, blended(mode, below, above));
        if (below.has_alpha()) return result.with_alpha(alpha);
        return result.is_color() ? Value::color(result.data()) : result;
    }
};

/// Barré-Brisebois and Hill's reoriented normal mapping, from "Blending in Detail", 2012.
struct NormalBlend {
    static constexpr std::string_view name = "normal_blend";
    static constexpr std::string_view doc =
        "Lays one normal map's detail on the slopes of another. Both are vec3 as `normal` gives "
        "them, in the same convention, and so is the result.";

    Field base;
    Field layer;
    Field opacity = 1;
    Field mask = 1;

    void describe(Schema& s) {
        s.field("base", base, "The large shapes.");
        s.field("layer", layer, "The detail.");
        describe_strength(s, opacity, mask);
    }

    Value lower(Context& c, const Point& at) const {
        const Value up = Value::generate(3, [](int i) { return i == 2 ? 1 : 0; });
        const auto unit = [](const Value& v) { return v / Value(sqrt(max(dot(v, v), 1e-20))); };
        const auto decoded = [&](const Field& field) {
            const Value map = c.sample(field, at);
            if (map.size() == 3 && !map.is_color()) return map * Value(2) - Value(1);
            throw Error(field.span, "a normal map is a vec3, not a " + map.type_name());
        };
        const Value halfway = unit(decoded(base)) + up;
        const Value detail = mix(up, decoded(layer), strength(c, opacity, mask, at));
        const Value flipped = detail * (up * Value(2) - Value(1));
        const Value result =
            halfway * Value(dot(halfway, flipped) / max(halfway[2], 1e-6)) - flipped;
        return map(ir::saturate, unit(result) * Value(0.5) + Value(0.5));
    }
};

}  // namespace

std::vector<NodeType> blend_nodes() {
    return {node_type<Blend>(), node_type<NormalBlend>()};
}

}  // namespace texkiln::nodes
