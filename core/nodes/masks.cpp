// Filters that measure and reshape masks.
#include <vector>

#include "core/nodes/easing.h"
#include "core/nodes/layer.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

using Kind = ir::Filter::Kind;

constexpr Range reaches = {1e-9, 1e9};

/// The inputs of a filter that sees only whether each texel is within a mask.
struct OfMask {
    static constexpr bool is_filter = true;

    Field in;
    Field threshold = 0.5;

    void describe(Schema& s) {
        s.field("in", in, "The mask.");
        s.field("threshold", threshold, "Texels where `in` exceeds it are within the mask.");
    }

protected:
    /// 1 for the texels within the mask, or else for those outside.
    Layer mask(Context& c, const Point& reader, bool within) const {
        const Scalar excess = Layer::texel_value(c, reader, [&](const Point& at) {
            return c.sample_float(in, at) - c.sample_float(threshold, at);
        })[0];
        // The product keeps a NaN from passing for "outside".
        return Layer::holding(c, (within ? less(0, excess) : less_equal(excess, 0)) + excess * 0);
    }
};

struct Distance : OfMask {
    static constexpr std::string_view name = "distance";
    static constexpr std::string_view doc =
        "The exact distance to the nearest texel within a mask, in units of `p`.";

    double limit = 0.25;

    void describe(Schema& s) {
        OfMask::describe(s);
        s.constant("limit", limit, reaches, "The greatest result.");
    }

    Value lower(Context& c, const Point& at) const {
        return mask(c, at, true).filtered({Kind::distance, limit}).at(at);
    }
};

struct Bevel : OfMask {
    static constexpr std::string_view name = "bevel";
    static constexpr std::string_view doc =
        "A height that rises from 0 at the edge of a mask to 1 further in.";

    enum class Profile { linear, round, smooth };

    double width = 0.02;
    Profile profile = Profile::linear;
    double smoothing = 0.1;

    void describe(Schema& s) {
        OfMask::describe(s);
        s.constant("width", width, reaches, "How far in it reaches 1, in units of `p`.");
        s.choice("profile", profile, {"linear", "round", "smooth"},
                 "A chamfer, a shoulder that is steep at the edge, or a curve level at both ends.");
        s.constant(
            "smoothing", smoothing, {0, 4},
            "A blur, as a share of the width, which keeps the mask's texels out of normals.");
    }

    Value lower(Context& c, const Point& at) const {
        const double half_texel = c.canvas().step(0) / 2;  // The edge lies between texels.
        const auto height = [&](const Value& distance) {
            const Scalar t = saturate((distance[0] - half_texel) / width);
            return profile == Profile::linear  ? t
                   : profile == Profile::round ? t * (2 - t)
                                               : eased(t);
        };
        return mask(c, at, false)
            .filtered({Kind::distance, width + 2 * half_texel})
            .mapped(height)
            .blurred(smoothing * width)
            .at(at);
    }
};

struct FloodFill : OfMask {
    static constexpr std::string_view name = "flood_fill";
    static constexpr std::string_view doc =
        "Finds the islands of a mask: texels that share a side. They join across the border if the "
        "preset tiles, and otherwise end there. All results are 0 between islands.";

    double seed = 0;

    void describe(Schema& s) {
        OfMask::describe(s);
        s.constant("seed", seed, preset::seed_range, "Gives the islands other random values.");
        s.result("random", "Uniform in [0, 1), and the same all over an island.");
        s.result("mask", "1 on an island.");
        s.result("id",
                 "A whole number from 1 that no other island has. It follows from where the "
                 "island lies, so most keep theirs at another size.");
        s.result("local", "The position in the island's bounding box, from 0 to 1.");
        s.result("size", "That box's size, in units of `p`.");
    }

    Results lower(Context& c, const Point& at) const {
        const Layer land = mask(c, at, true);
        const Value nearest = c.is_own_texel(at) ? at.texel : at.pixel;
        const auto part = [&](int number) {
            return land.filtered({Kind::islands}, number).at(nearest)[0];
        };
        const auto vector = [&](int first) {
            return Value::generate(at.p.size(), [&](int axis) { return part(first + axis); });
        };
        const Scalar id = part(ir::island_id);
        const Scalar on_land = less(0, id);
        return {c.random(c.seed_for(name, static_cast<std::uint32_t>(seed)), {&id, 1}) * on_land,
                on_land, id, vector(ir::island_local), vector(ir::island_size)};
    }
};

template <int Sign>
struct Morphology {
    static constexpr bool is_filter = true;

    Field in;
    double radius = 0.01;

    void describe(Schema& s) {
        s.field("in", in, "The picture. Each part is treated by itself.");
        s.constant("radius", radius, {0, 1e9}, "In units of `p`.");
    }

    Value lower(Context& c, const Point& at) const {
        const auto facing = [](const Value& value) {
            return value.with_parts([&](int i) { return Sign < 0 ? 0 - value[i] : value[i]; });
        };
        const Layer layer =
            Layer::of(c, at, [&](const Point& point) { return facing(c.sample(in, point)); });
        return facing((radius == 0 ? layer : layer.filtered({Kind::dilate, radius})).at(at));
    }
};

struct Dilate : Morphology<1> {
    static constexpr std::string_view name = "dilate";
    static constexpr std::string_view doc =
        "The greatest value within a disc, or in a volume a ball. Bright shapes grow.";
};

struct Erode : Morphology<-1> {
    static constexpr std::string_view name = "erode";
    static constexpr std::string_view doc =
        "The least value within a disc, or in a volume a ball. Bright shapes shrink.";
};

}  // namespace

std::vector<NodeType> mask_nodes() {
    return {node_type<Distance>(), node_type<Bevel>(), node_type<Dilate>(), node_type<Erode>(),
            node_type<FloodFill>()};
}

}  // namespace texkiln::nodes
