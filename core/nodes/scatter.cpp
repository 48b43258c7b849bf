// Stamps a picture at random sites.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/nodes/geometry.h"
#include "core/nodes/node.h"
#include "core/nodes/sites.h"

namespace texkiln::nodes {
namespace {

using ir::Op;

struct Scatter {
    static constexpr std::string_view name = "scatter";
    static constexpr std::string_view doc =
        "Stamps a picture once in each cell of a grid, moved, turned, shrunk and dimmed at random. "
        "Each stamp is a square that shows the picture's extent, with `uv` from 0 to 1 and `index` "
        "a whole number of its own. The picture is computed for every stamp that can reach a "
        "texel: count * ceil(jitter + size)^2 times, with a size up to 1.42 times as large if "
        "stamps turn.";

    enum class Mode { max, add, over };

    Field in;
    PerAxis frequency = {{8}};
    double count = 1;
    double jitter = 1;
    PerAxis size = {{1}};
    Field size_random = 0;
    Field rotate = 0;
    Field rotate_random = 0;
    Field value_random = 0;
    Field density = 1;
    Mode mode = Mode::max;
    double seed = 0;

    void describe(Schema& s) {
        s.field("in", in, "The picture.");
        s.constant("frequency", frequency, {1e-6, 1e5},
                   "Cells per unit of `p`, rounded so as to tile.");
        s.constant("count", count, {1, 16, true}, "Stamps in each cell.");
        s.constant("jitter", jitter, {0, 1},
                   "How far stamps stray from the centres of their cells.");
        s.constant("size", size, {1e-4, 16},
                   "Of the largest stamp before it turns, in widths of a cell.");
        s.field("size_random", size_random, {0, 1},
                "The most by which a stamp shrinks, as a share.");
        s.field("rotate", rotate,
                "Degrees clockwise. This and the other fields are read at each stamp's centre.");
        s.field("rotate_random", rotate_random,
                "The most that a stamp turns further either way; 180 is any turn.");
        s.field("value_random", value_random, {0, 1},
                "The most by which a stamp is dimmed, as a share.");
        s.field("density", density, {0, 1}, "The chance that a stamp is there.");
        s.choice("mode", mode, {"max", "add", "over"},
                 "Where stamps overlap: the greatest, their sum, or that on top of a random order. "
                 "With `over`, a stamp covers as much as its alpha says, or else wherever it "
                 "exceeds 0.");
        s.constant("seed", seed, preset::seed_range, "Gives another arrangement.");
        s.result("value", "The stamps, on a ground of 0.");
        s.result("mask", "1 where a stamp exceeds 0.");
        s.result("id", "The `index` of the stamp that is greatest or on top, or 0.");
        s.result("local", "The `uv` in that stamp.");
        s.result("random", "Uniform in [0, 1) for that stamp.");
    }

    Results lower(Context& c, const Point& at) const {
        const int dimensions = at.p.size();
        frequency.check(dimensions, "frequency");
        size.check(dimensions, "size");
        Sprinkling how = {.jitter = jitter,
                          .per_cell = static_cast<int>(count),
                          .seed = c.seed_for(name, static_cast<std::uint32_t>(seed))};
        for (int axis = 0; axis < dimensions; ++axis) {
            how.frequency[axis] = fitted(frequency[axis], axis, c.canvas());
        }
        const Value sides =
            Value::generate(dimensions, [&](int axis) { return size[axis] / how.frequency[0]; });
        how.reach = reach_of(sides, c.sample_float(rotate, at).known(),
                             c.sample_float(rotate_random, at).known());

        std::optional<Value> value;
        Scalar best = 0;
        Scalar id = 0;
        Value local = along(0, 0, at);
        std::vector<Stamp> stamps;
        for_each_site(c, at, how, [&](Site& site) {
            const Stamp& stamp = stamps.emplace_back(stamp_of(c, at, site, sides));
            const Scalar rank =
                mode == Mode::over ? less(0, stamp.weight) * stamp.id : stamp.weight;
            const Scalar wins = less(best, rank);
            if (!value) value = stamp.value.with_parts([](int) { return 0; });
            value = combined(*value, stamp.value, wins);
            best = max(best, rank);
            id = ir::select(wins, stamp.id, id);
            local = select(wins, stamp.local, local);
        });
        if (mode == Mode::over && value->has_alpha()) value = stacked(stamps);
        const Scalar mask = less(0, best);
        return {*value, mask, id, local, c.random(how.seed, {&id, 1}) * mask};
    }

private:
    struct Stamp {
        Value value;    ///< 0 outside it.
        Scalar weight;  ///< Its alpha, or else its greatest part.
        Scalar id;
        Value local;
    };

    /// Half the size of the box that holds a stamp at any turn that it may have.
    static std::array<double, 3> reach_of(const Value& sides, std::optional<double> turn,
                                          std::optional<double> spread) {
        const double width = *sides[0].exact() / 2;
        const double height = *sides[1].exact() / 2;
        const double radius = length_of(width, height);
        std::array<double, 3> reach = {radius, radius, *sides[sides.size() - 1].exact() / 2};
        if (!turn || !spread) return reach;
        const double sine = std::abs(*sin_degrees(*turn).known());
        const double cosine = std::abs(*sin_degrees(*turn + 90).known());
        const double sweep = radius * std::abs(*spread) * std::numbers::pi / 180;
        reach[0] = std::min(radius, width * cosine + height * sine + sweep);
        reach[1] = std::min(radius, width * sine + height * cosine + sweep);
        return reach;
    }

    Stamp stamp_of(Context& c, const Point& at, Site& site, const Value& sides) const {
        // Every number is drawn whether it is used or not, so that no input changes another's.
        const Scalar id = site.draw() * 0x1p24 + 1;
        const std::array<Scalar, 4> luck = {site.draw(), site.draw(), site.draw(), site.draw()};
        Point centre = c.moved(at, site.centre);
        centre.index = id;
        const auto here = [&](const Field& field) { return c.sample_float(field, centre); };

        const Scalar turn = here(rotate) + times(luck[0] * 2 - 1, here(rotate_random));
        const Scalar enlarged = 1 / (1 - times(luck[1], saturate(here(size_random))));
        const Value from_middle =
            turned(site.offset, -turn) * (Value(enlarged) * (Value(1) / sides));
        Scalar farthest = abs(from_middle[0]);
        for (int axis = 1; axis < from_middle.size(); ++axis)
            farthest = max(farthest, abs(from_middle[axis]));
        Scalar is_there = less(farthest, 0.5);
        if (const Scalar chance = here(density); chance.known() != 1)
            is_there = is_there * less(luck[2], chance);

        const Value within = map(
            [](const Scalar& x) {
                return emit(Op::clamp, {x, -0.5, 0.5});
            },
            from_middle);
        const preset::Canvas& canvas = c.canvas();
        Point point =
            c.placed(centre, within * Value(std::max(canvas.extent(0), canvas.extent(1))) +
                                 c.extent() * Value(0.5));
        point.uv = within + Value(0.5);
        const Value picture = c.sample(in, point) * Value(1 - times(luck[3], here(value_random)));

        const Value value =
            picture.with_parts([&](int i) { return ir::select(is_there, picture[i], 0); });
        Scalar weight = value[0];
        for (const Scalar& part : value.parts().subspan(1)) weight = max(weight, part);
        return {value, value.has_alpha() ? value.alpha() : weight, id, point.uv};
    }

    /// Composites by alpha, with the greatest id on top.
    static Value stacked(const std::vector<Stamp>& stamps) {
        constexpr std::size_t most_stamps = 100;  // Each is compared with every other.
        if (stamps.size() > most_stamps) {
            throw Error("too many stamps with alpha overlap", "choose a smaller 'size' or 'count'");
        }
        Value light = 0;
        Scalar cover = 0;
        for (const Stamp& stamp : stamps) {
            Scalar seen = saturate(stamp.weight);
            for (const Stamp& other : stamps) {
                if (&other == &stamp) continue;
                seen = seen * ir::select(less(stamp.id, other.id), 1 - saturate(other.weight), 1);
            }
            light = light + stamp.value.data() * Value(seen);
            cover = cover + seen;
        }
        return (light / Value(max(cover, 1e-20))).with_alpha(min(cover, 1));
    }

    Value combined(const Value& below, const Value& stamp, const Scalar& wins) const {
        if (mode == Mode::add) return stamp.with_parts([&](int i) { return below[i] + stamp[i]; });
        if (mode == Mode::max && stamp.is_float()) return max(below[0], stamp[0]);
        return select(wins, stamp, below);
    }
};

}  // namespace

std::vector<NodeType> scatter_nodes() {
    return {node_type<Scatter>()};
}

}  // namespace texkiln::nodes
