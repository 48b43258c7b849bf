// Figures as distance fields, and the mappings that make figures of other pictures.
#include <vector>

#include "core/nodes/easing.h"
#include "core/nodes/geometry.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

/// The vector of this length, so many turns clockwise from straight up.
Value heading(const Scalar& turns, const Scalar& radius) {
    return turned(vec2(0, -radius), turns * 360);
}

/// `v` mirrored into the first of 2 * `count` wedges, which runs clockwise from straight up.
Value folded(const Value& v, double count) {
    return heading(abs(fract(bearing(v) * count + 0.5) - 0.5) / count, length(v));
}

/// A point that a figure or a mapping is built around.
struct Centre {
    Field centre;

    void describe(Schema& s) {
        s.optional_field("centre", centre, "extent / 2", "The middle, in units of `p`.");
    }

protected:
    Value middle(Context& c, const Point& at) const {
        const Value given = centre.expression ? c.sample(centre, at) : c.extent() * Value(0.5);
        return given.is_float() ? vec2(given[0], given[0]) : in_plane(given, centre);
    }

    /// From the middle, or from its nearest copy if the preset tiles.
    Value offset(Context& c, const Point& at) const {
        const Value v = vec2(at.p[0], at.p[1]) - middle(c, at);
        if (!c.canvas().tile) return map(ir::collapsed, v);
        const Value extent = vec2(c.extent()[0], c.extent()[1]);
        return map(ir::mod, v + extent * Value(0.5), extent) - extent * Value(0.5);
    }

    static Value read(Context& c, const Field& in, const Point& at, const Value& xy) {
        const Value position =
            Value::generate(at.p.size(), [&](int i) { return i < 2 ? xy[i] : at.p[i]; });
        return c.sample(in, c.moved(at, position));
    }
};

struct Shape : Centre {
    static constexpr std::string_view name = "shape";
    static constexpr std::string_view doc =
        "One figure, and the exact distance to its outline. The `min` of two distances joins their "
        "figures, and `max(a, -b)` cuts one from the other.";

    enum class Kind { circle, box, capsule, polygon, star };

    Kind kind = Kind::circle;
    Field radius = 0.25;
    double sides = 5;
    Field inner;
    Field round = 0;
    Field outline = 0;
    Field bevel = 0;
    Field rotate = 0;
    Field at;

    void describe(Schema& s) {
        s.choice("kind", kind, {"circle", "box", "capsule", "polygon", "star"},
                 "A capsule is a box with fully round ends. A polygon or star points up.");
        s.field(
            "radius", radius, length_range,
            "From the centre to a corner. Of a box or capsule, to its sides: a float or a vec2.");
        s.constant("sides", sides, {3, 256, true}, "Of a polygon, or the points of a star.");
        s.optional_field("inner", inner, "0.5", "A star's inner radius, as a share of `radius`.");
        s.field("round", round, length_range, "The radius of the corners.");
        s.field("outline", outline, length_range,
                "If not 0, only a band this wide inside the border is kept: a ring or a frame.");
        s.field("bevel", bevel, length_range, "The distance over which `mask` rises from 0 to 1.");
        s.field("rotate", rotate, "Degrees clockwise.");
        Centre::describe(s);
        s.optional_field("at", at, "p", "Where to sample, such as a pattern's `local`.");
        s.result("mask", "1 inside, and 0 outside.");
        s.result("distance", "To the border, and negative inside.");
    }

    Results lower(Context& c, const Point& point) const {
        refuse_unused_inputs();
        const Value from_centre =
            at.expression ? in_plane(c.sample(at, point), at) - middle(c, point) : offset(c, point);
        const Scalar solid =
            distance(c, point, turned(from_centre, -c.sample_float(rotate, point)));
        const Scalar band = c.sample_float(outline, point);
        const Scalar result = select(band, max(solid, -band - solid), solid);
        return {bevelled(-result, c.sample_float(bevel, point)), result};
    }

private:
    void refuse_unused_inputs() const {
        if (inner.expression && kind != Kind::star)
            throw Error(inner.span, "only a star has 'inner'");
        if (sides != Shape().sides && kind < Kind::polygon) {
            throw Error("only a polygon or a star has 'sides'");
        }
        if (round.span.end != 0 && (kind == Kind::circle || kind == Kind::capsule)) {
            throw Error(round.span, "this shape has no corners to round");
        }
    }

    Scalar distance(Context& c, const Point& point, const Value& v) const {
        if (kind == Kind::circle) return length(v) - c.sample_float(radius, point);
        const Scalar corner = c.sample_float(round, point);
        if (kind == Kind::box || kind == Kind::capsule) {
            const Value half = c.sample(radius, point);
            if (half.size() > 2) {
                throw Error(radius.span,
                            "'radius' must be a float or a vec2, not a " + half.type_name());
            }
            const Scalar fullest = min(half[0], half[1]);
            return box(v, half, kind == Kind::capsule ? fullest : min(corner, fullest));
        }
        const Scalar waist = kind == Kind::polygon ? sin_degrees(90 + 180 / sides)
                             : inner.expression    ? c.sample_float(inner, point)
                                                   : 0.5;
        return star(v, c.sample_float(radius, point), waist, corner);
    }

    static Scalar box(const Value& v, const Value& half, const Scalar& corner) {
        const Value beyond = map(ir::abs, v) - half + Value(corner);
        return length(map(ir::max, beyond, 0)) + min(max(beyond[0], beyond[1]), 0) - corner;
    }

    /// A polygon is a star whose inner corners lie flat. Rounding grows a smaller star by
    /// `corner`, so that the sides stay where they were.
    Scalar star(const Value& v, const Scalar& outer, const Scalar& waist,
                const Scalar& corner) const {
        const Value tip = vec2(0, -1);
        const Value side = heading(0.5 / sides, waist) - tip;
        const Scalar side_length = max(length(side), 1e-20);
        const Scalar side_to_centre = max(side[0] / side_length, 1e-20);
        const Scalar growth = min(corner, outer * side_to_centre);
        const Scalar scale = outer - growth / side_to_centre;

        const Value direction = side / Value(side_length);
        const Value from_tip = folded(v, sides) - tip * Value(scale);
        const Scalar along = min(max(dot(from_tip, direction), 0), scale * side_length);
        const Scalar reach = length(from_tip - direction * Value(along));
        const Scalar inside = less(from_tip[0] * direction[1], from_tip[1] * direction[0]);
        return select(inside, -reach, reach) - growth;
    }
};

struct Polar : Centre {
    static constexpr std::string_view name = "polar";
    static constexpr std::string_view doc =
        "Bends a picture into a disc: its width runs clockwise from the top, and its height "
        "outwards from the centre.";

    Field in;
    Field radius;
    Field repeat = 1;
    bool inverse = false;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.optional_field("radius", radius, "half the shorter side",
                         "Where the picture's lower border lies.");
        s.field("repeat", repeat, {1e-6, 1e6}, "Copies of the picture in one turn.");
        s.flag("inverse", inverse, "Unrolls a disc into a picture instead.");
        Centre::describe(s);
    }

    Value lower(Context& c, const Point& at) const {
        const Value extent = c.extent();
        const Scalar rim =
            radius.expression ? c.sample_float(radius, at) : min(extent[0], extent[1]) * 0.5;
        if (rim.known().value_or(1) <= 0) throw Error(radius.span, "'radius' must be above 0");
        const Scalar copies = c.sample_float(repeat, at);
        if (inverse) {
            return read(c, in, at, middle(c, at) + heading(at.uv[0] / copies, at.uv[1] * rim));
        }
        const Value v = offset(c, at);
        return read(c, in, at,
                    vec2(fract(bearing(v) * copies) * extent[0], length(v) / rim * extent[1]));
    }
};

struct Mirror : Centre {
    static constexpr std::string_view name = "mirror";
    static constexpr std::string_view doc =
        "Reflects a picture in lines through a centre. What lies just clockwise of the first "
        "line's upper half is kept.";

    Field in;
    double lines = 1;
    Field angle = 0;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.constant(
            "lines", lines, {1, 256, true},
            "1 keeps the right half, 2 the top right quarter, and more make a kaleidoscope.");
        s.field("angle", angle, "Of the first line, in degrees clockwise from upright.");
        Centre::describe(s);
    }

    Value lower(Context& c, const Point& at) const {
        const Scalar degrees = c.sample_float(angle, at);
        const Value v = turned(offset(c, at), -degrees);
        const Value kept =
            lines > 2 ? folded(v, lines) : vec2(abs(v[0]), lines == 2 ? -abs(v[1]) : v[1]);
        return read(c, in, at, middle(c, at) + turned(kept, degrees));
    }
};

}  // namespace

std::vector<NodeType> shape_nodes() {
    return {node_type<Shape>(), node_type<Polar>(), node_type<Mirror>()};
}

}  // namespace texkiln::nodes
