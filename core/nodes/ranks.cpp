// Nodes whose every texel depends on all the others.
#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "core/nodes/layer.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

using Kind = ir::Filter::Kind;

struct Normalize {
    static constexpr std::string_view name = "normalize";
    static constexpr std::string_view doc =
        "Stretches a field so that its least value over the whole image, volume or animation is 0 "
        "and its greatest 1. One that has a single value gives 0.5.";
    static constexpr bool is_filter = true;

    Field in;

    void describe(Schema& s) {
        s.field("in", in,
                "Each part of a vector is stretched by itself, and a colour's RGB as one.");
    }

    Value lower(Context& c, const Point& at) const {
        const Layer range = Layer::of(c, at, in).filtered({Kind::range});
        const auto end = [&](int column, auto pick) {
            const Value parts =
                range.at(Value::generate(2, [&](int i) { return i == 0 ? column : 0; }));
            return parts.is_color() ? Value(pick(pick(parts[0], parts[1]), parts[2])) : parts;
        };
        const auto stretch = [](const Scalar& x, const Scalar& low, const Scalar& high) {
            return select(equal(low, high), 0.5, saturate((x - low) / (high - low)));
        };
        return map(stretch, c.sample(in, at), end(0, ir::min), end(1, ir::max));
    }
};

struct BlueNoise {
    static constexpr std::string_view name = "blue_noise";
    static constexpr std::string_view doc =
        "A threshold map of the output's size that tiles, by Ulichney's void-and-cluster method. "
        "Each frame holds (rank + 0.5) / texels once for every rank. An animated image is blue "
        "along time too; an animated volume turns its ranks by the golden ratio.";
    static constexpr bool is_filter = true;

    double seed = 0;

    void describe(Schema& s) {
        s.constant("seed", seed, preset::seed_range,
                   "Gives an independent map, as for another channel.");
    }

    Value lower(Context& c, const Point& at) const {
        constexpr double most_texels = 0x1p24;  // Floats tell no more ranks apart.
        const ir::Grid& grid = c.builder().whole().grid;
        const bool is_volume = grid.dimensions == 3;
        const ir::Box tile = grid.tile();
        if (tile.texels() * (is_volume ? 1 : grid.frames) > most_texels) {
            throw Error(fmt::format("blue noise can have at most {} texels in all", most_texels),
                        "choose a smaller size or fewer frames; the map tiles");
        }

        ir::Builder& b = c.builder();
        const int plane = b.filter(
            {.kind = Kind::blue_noise, .seed = c.salted(name, static_cast<std::uint32_t>(seed))});
        const auto place = [&](int axis) { return mod(at.pixel[axis], tile.size[axis]).id(b); };
        const Scalar value(
            b, b.fetch(plane, place(0), place(1), is_volume ? place(2) : c.whole_frame().id(b)));
        if (!is_volume || grid.frames == 1) return value;
        const double count = tile.texels();
        const Scalar turn = floor(fract(c.whole_frame() * 0.6180339887) * count);
        return (mod(floor(value * count) + turn, count) + 0.5) / count;
    }
};

}  // namespace

std::vector<NodeType> rank_nodes() {
    return {node_type<Normalize>(), node_type<BlueNoise>()};
}

}  // namespace texkiln::nodes
