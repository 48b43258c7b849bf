#include "core/nodes/sites.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/nodes/geometry.h"

namespace texkiln::nodes {
namespace {

using ir::Op;

/// A column or a row of cells that may reach a point.
struct Lane {
    ir::Id hash;
    Scalar offset;  ///< Of the point from the middle of the cell, in cells.
    Scalar middle;  ///< Of the cell from the origin, likewise.
};

std::vector<Lane> lanes_near(Context& c, const Scalar& p, int axis, const Sprinkling& how) {
    constexpr double longest_period = 0x1p16;
    constexpr double most_lanes = 32;
    const double frequency = how.frequency[axis];
    const double width = how.jitter + 2 * how.reach[axis] * frequency;
    if (width > most_lanes) throw Error("too many stamps overlap", "choose a smaller 'size'");
    const double period =
        c.canvas().tile ? slots_in_tile(c.canvas(), axis, frequency) : longest_period;

    // Counted like this, the first cell that can reach the point is the one that it lies in.
    const double shift = 0.5 - width / 2;
    const auto [fraction, first] = Slotted(p * frequency + shift, period);
    const Scalar origin = c.origin()[axis];
    const Scalar at_origin = fract(origin * frequency + shift);
    const Scalar passed = floor(collapsed(p - origin) * frequency + at_origin - fraction + 0.5);
    ir::Builder& b = c.builder();
    std::vector<Lane> lanes;
    for (int i = 0; i < width - 1e-6; ++i) {
        const Scalar cell = mod(first + (i + 0.5), period);
        lanes.push_back({b.emit(Op::hash_float, {(cell + axis * longest_period).id(b)}),
                         fraction + (width / 2 - 1 - i),
                         (passed + i) + ((shift + 0.5) - at_origin)});
    }
    return lanes;
}

}  // namespace

void for_each_site(Context& c, const Point& at, const Sprinkling& how,
                   const std::function<void(Site&)>& visit) {
    const int dimensions = at.p.size();
    std::vector<std::vector<Lane>> lanes;
    std::size_t cells = 1;
    for (int axis = 0; axis < dimensions; ++axis) {
        cells *= lanes.emplace_back(lanes_near(c, at.p[axis], axis, how)).size();
    }
    ir::Builder& b = c.builder();
    for (std::size_t i = 0; i < cells * how.per_cell; ++i) {
        const std::size_t layer = i / cells;
        ir::Id hash = b.emit(Op::hash_pair,
                             {how.seed, b.constant(static_cast<double>(layer), ir::Type::word)});
        std::array<const Lane*, 3> chosen = {};
        std::size_t rest = i;
        for (int axis = dimensions - 1; axis >= 0; rest /= lanes[axis--].size()) {
            const Lane& lane = lanes[axis][rest % lanes[axis].size()];
            hash = b.emit(Op::hash_pair, {hash, lane.hash});
            chosen[axis] = &lane;
        }
        Site site(b, hash);
        const Value stray =
            Value::generate(dimensions, [&](int) { return times(site.draw() - 0.5, how.jitter); });
        site.offset = Value::generate(dimensions, [&](int axis) {
            const double cell = 1 / how.frequency[axis];
            return chosen[axis]->offset * cell - stray[axis] * cell;
        });
        site.centre = c.origin() + Value::generate(dimensions, [&](int axis) {
                          return (chosen[axis]->middle + stray[axis]) * (1 / how.frequency[axis]);
                      });
        visit(site);
    }
}

}  // namespace texkiln::nodes
