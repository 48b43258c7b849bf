// Nodes that read their input somewhere else.
#include <vector>

#include "core/nodes/geometry.h"
#include "core/nodes/layer.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

struct Transform {
    static constexpr std::string_view name = "transform";
    static constexpr std::string_view doc =
        "Scales a picture and turns it about p = extent / 2, then moves it, then repeats it.";

    Field in;
    Field scale = 1;
    Field rotate = 0;
    Field offset = 0;
    Field repeat = 1;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.field("scale", scale, "2 enlarges, and -1 mirrors. One number, or one for each axis.");
        s.field("rotate", rotate, "Degrees clockwise.");
        s.field("offset", offset, "How far it moves, in units of `p`.");
        s.field("repeat", repeat, {1e-6, 1e6},
                "Copies that fit the extent, on all axes or on each.");
    }

    Value lower(Context& c, const Point& at) const {
        const auto within_copy = [](const Scalar& p, const Scalar& copies, const Scalar& extent) {
            return copies.known() == 1 ? p : mod(p * copies, extent);
        };
        const Value factor = c.sample_vector(scale, at);
        for (const Scalar& part : factor.parts()) {
            if (part.known() == 0) throw Error(scale.span, "'scale' must not be 0");
        }
        const Value centre = c.extent() * Value(0.5);
        const Value moved = map(within_copy, at.p, c.sample_vector(repeat, at), c.extent()) -
                            centre - c.sample_vector(offset, at);
        return c.sample(in,
                        c.moved(at, turned(moved, -c.sample_float(rotate, at)) / factor + centre));
    }
};

struct Warp {
    static constexpr std::string_view name = "warp";
    static constexpr std::string_view doc = "Pushes a picture about by (by - neutral) * amount.";

    Field in;
    Field by;
    Field amount = 0.1;
    Field angle = 0;
    Field neutral = 0.5;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.field("by", by, "The push: a vector like `p`, or a float that pushes to the right.");
        s.field("amount", amount, "The distance that a push of 1 moves it, in units of `p`.");
        s.field("angle", angle, "Turns the push, in degrees clockwise.");
        s.field("neutral", neutral,
                "The value of `by` that moves nothing. Use 0 for signed noise.");
    }

    Value lower(Context& c, const Point& at) const {
        const Value push = (c.sample_vector(by, at) - Value(c.sample_float(neutral, at))) *
                           Value(c.sample_float(amount, at));
        const Scalar degrees = c.sample_float(angle, at);
        const Value shift = push.is_float() ? map(times, push, turned(along(0, 1, at), degrees))
                                            : turned(push, degrees);
        return c.sample(in, c.moved(at, at.p - shift));
    }
};

struct Normal {
    static constexpr std::string_view name = "normal";
    static constexpr std::string_view doc =
        "The tangent-space normal n of a height field, as the vec3 n / 2 + 0.5. Slopes are taken "
        "between the texels on either side, and are the same at any size.";

    enum class Convention { opengl, directx };

    Field in;
    Field height = 0.01;
    Convention convention = Convention::opengl;

    void describe(Schema& s) {
        s.field("in", in, "The height field.");
        s.field("height", height, "The height that `in` = 1 stands for, in units of `p`.");
        s.choice("convention", convention, {"opengl", "directx"},
                 "Green points up (glTF, Unity, Godot, Blender) or down (Unreal).");
    }

    Value lower(Context& c, const Point& at) const {
        const Scalar scale = c.sample_float(height, at);
        // A plane saves computing the input four more times, but only has the image's own detail.
        std::optional<Layer> heights;
        if (c.keeps_planes() && c.is_own_texel(at) && at.index.known()) {
            heights = Layer::of_float(c, at, in);
        }
        const auto slope = [&](int axis) {
            if (heights) return heights->slope(at, axis) * scale;
            const double step = c.canvas().step(axis);
            const Scalar after = c.sample_float(in, c.moved(at, at.p + along(axis, step, at)));
            const Scalar before = c.sample_float(in, c.moved(at, at.p - along(axis, step, at)));
            return (after - before) * (scale / (2 * step));
        };
        const std::array<Scalar, 3> n = {
            -slope(0), convention == Convention::opengl ? slope(1) : -slope(1), 1};
        return normalize(Value::generate(3, [&](int i) { return n[i]; })) * Value(0.5) + Value(0.5);
    }
};

}  // namespace

std::vector<NodeType> space_nodes() {
    return {node_type<Transform>(), node_type<Warp>(), node_type<Normal>()};
}

}  // namespace texkiln::nodes
