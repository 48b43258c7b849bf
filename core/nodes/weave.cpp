// Woven cloth.
#include <array>
#include <vector>

#include "core/nodes/easing.h"
#include "core/nodes/geometry.h"
#include "core/nodes/pattern.h"

namespace texkiln::nodes {
namespace {

/// A warp thread passes `over` so many of every `repeat` weft threads, and its neighbour does so
/// `step` threads later. Threads move in bundles of `ply`.
struct Draft {
    int repeat;
    int over;
    int step;
    int ply = 1;

    /// 1 where the warp is on top.
    Scalar lift(const Scalar& column, const Scalar& row) const {
        const auto bundle = [&](const Scalar& n) { return ply == 1 ? n : floor(n / ply); };
        return less(wrapped(bundle(row) + bundle(column) * step, repeat), over);
    }
};

struct Weave : Pattern {
    static constexpr std::string_view name = "weave";
    static constexpr std::string_view doc =
        "Upright warp threads and level weft threads. A cell is a whole thread, but `centre`, "
        "`size` and `local` are those of one crossing, with `local.x` along the thread.";

    enum class Style { plain, basket, twill, denim, satin };

    Style style = Style::plain;
    Field width = 0.9;

    Weave() { frequency = {{16}}; }

    void describe(Schema& s) {
        Pattern::describe(s, "Threads per unit, on both axes or on each.",
                          "1 on a thread, and 0 in the holes.");
        s.choice("style", style, {"plain", "basket", "twill", "denim", "satin"},
                 "The warp goes over and under 1 and 1 threads, 2 and 2 in pairs, 2 and 2 on a "
                 "slant, 3 and 1, or 4 and 1.");
        s.field(
            "width", width, {0.01, 1},
            "A thread's share of its spacing: a float, or one for the warp and one for the weft.");
        s.result("height", "Of the round threads as they rise and dip, from 0 to 1.");
        s.result("warp", "1 where the warp shows, and 0 where the weft does.");
    }

    Results lower(Context& c, const Point& point) const {
        constexpr std::array<Draft, 5> drafts = {
            {{2, 1, 1}, {2, 1, 1, 2}, {4, 2, 1}, {4, 3, 1}, {5, 4, 2}}};
        const Draft& draft = drafts[static_cast<int>(style)];
        const int group = draft.repeat * draft.ply;
        const Lattice grid = lattice(c, point, {group, group});
        const Axis& x = grid.x;
        const Axis& y = grid.y;
        const Value share = c.sample(width, point);
        if (share.size() > 2) {
            throw Error(width.span,
                        "'width' must be a float or a vec2, not a " + share.type_name());
        }

        const Thread warp =
            thread(x, y, share[0], [&](const Scalar& row) { return draft.lift(x.slot, row); });
        const Thread weft = thread(
            y, x, share[1], [&](const Scalar& column) { return 1 - draft.lift(column, y.slot); });
        const Scalar shows_warp = less(weft.height, warp.height);
        const auto shown = [&](const Value& a, const Value& b) { return select(shows_warp, a, b); };

        const Scalar id =
            select(shows_warp, 2 * wrapped(x.slot, x.period), 2 * wrapped(y.slot, y.period) + 1);
        const Scalar height = max(warp.height, weft.height);
        return {less(0, height),
                id,
                shown(warp.local, weft.local),
                c.random(seed_for(c, name), std::array{id}),
                select(height, shown(warp.edge, weft.edge), max(warp.edge, weft.edge)),
                grid.position - slot_of(grid).offset,
                shown(vec2(y.pitch, x.pitch), vec2(x.pitch, y.pitch)),
                height,
                shows_warp};
    }

private:
    struct Thread {
        Value local;
        Scalar edge;
        Scalar height;
    };

    /// `lift` is 1 at the crossings where this thread is on top.
    static Thread thread(const Axis& across, const Axis& along, const Scalar& share,
                         const std::function<Scalar(const Scalar&)>& lift) {
        constexpr double lowest_crest = 0.4;
        const Scalar before = along.slot - less(along.fraction, 0.5);
        const Scalar level =
            mix(lift(before), lift(before + 1), eased(fract(along.fraction + 0.5)));
        const Scalar off_centre = abs(2 * across.fraction - 1);
        const Scalar profile = sqrt(max(1 - pow(off_centre / max(share, 1e-6), 2), 0));
        return {.local = vec2(along.fraction, across.fraction),
                .edge = (share - off_centre) * (across.pitch / 2),
                .height = profile * mix(lowest_crest, 1, level)};
    }
};

}  // namespace

std::vector<NodeType> weave_nodes() {
    return {node_type<Weave>()};
}

}  // namespace texkiln::nodes
