#include "core/nodes/pattern.h"

#include <algorithm>
#include <cmath>

#include "core/nodes/easing.h"
#include "core/nodes/geometry.h"

namespace texkiln::nodes {
namespace {

constexpr int untiled_period = 4096;  // Its square is as many ids as a float can tell apart.

}  // namespace

Scalar wrapped(const Scalar& whole, double period) {
    return period == 1 ? 0 : whole - period * floor((whole + 0.5) * (1 / period));
}

Spacing::Spacing(const preset::Canvas& canvas, int axis, double frequency, int group)
    : period(canvas.tile ? slots_in_tile(canvas, axis, frequency, group)
                         : untiled_period - untiled_period % group),
      pitch(canvas.tile ? canvas.extent(axis) / period : 1 / frequency) {}

Scalar Lattice::random(Context& c, ir::Id seed, const Scalar& column, const Scalar& row) const {
    return c.random(seed, std::array{wrapped(row, y.period), wrapped(column, x.period)});
}

Cell rectangle(const Scalar& column, const Scalar& row, const Value& local, const Value& size) {
    const Value offset = (local - Value(0.5)) * size;
    const Value inside = size * Value(0.5) - map(ir::abs, offset);
    return {column, row, local, size, offset, {inside.parts().begin(), inside.parts().end()}};
}

Cell slot_of(const Lattice& lattice) {
    const auto& [position, x, y] = lattice;
    return rectangle(x.slot, y.slot, vec2(x.fraction, y.fraction), vec2(x.pitch, y.pitch));
}

void Pattern::describe(Schema& s, std::string_view frequency_doc, std::string_view mask_doc) {
    s.constant("frequency", frequency, {1e-3, 1e5}, frequency_doc);
    s.constant("seed", seed, preset::seed_range, "Chooses the random values.");
    s.optional_field("at", at, "p", "Where to sample. Only x and y count.");
    s.result("mask", mask_doc);
    s.result("id",
             "The cell's whole number. It repeats with the tile, or after thousands of cells.");
    s.result("local", "The position in the cell, from 0 to 1.");
    s.result("random", "Uniform in [0, 1) for each cell. `random(n.id, 1)` gives another.");
    s.result("edge", "The distance to the cell's border in units of `p`; negative in a gap.");
    s.result("centre", "The position of the cell's centre.");
    s.result("size", "The lengths that `local` spans, in units of `p`.");
}

Value Pattern::position(Context& c, const Point& point) const {
    return in_plane(at.expression ? c.sample(at, point) : point.p, at);
}

Lattice Pattern::lattice(Context& c, const Point& point, std::array<int, 2> groups,
                         std::array<double, 2> slots) const {
    frequency.check(2, "frequency");
    const Value here = position(c, point);
    const auto axis = [&](int i) {
        return Axis({c.canvas(), i, frequency[i] * slots[i], groups[i]}, here[i]);
    };
    return {here, axis(0), axis(1)};
}

ir::Id Pattern::seed_for(Context& c, std::string_view purpose) const {
    return c.seed_for(purpose, static_cast<std::uint32_t>(seed));
}

Results Pattern::results(Context& c, const Lattice& lattice, const Cell& cell, const Scalar& mask,
                         const Scalar& edge) const {
    const auto& [position, x, y] = lattice;
    return {mask,       wrapped(cell.row, y.period) * x.period + wrapped(cell.column, x.period),
            cell.local, lattice.random(c, seed_for(c, "pattern"), cell.column, cell.row),
            edge,       position - cell.offset,
            cell.size};
}

void Paving::describe(Schema& s, std::string_view frequency_doc) {
    Pattern::describe(s, frequency_doc, "1 on a cell, and 0 in the gaps.");
    s.field("gap", gap, length_range, "The width of the joints, in units of `p`.");
    s.field("round", round, length_range, "The radius of the corners, in units of `p`.");
    s.field("bevel", bevel, length_range, "The distance over which `mask` rises from 0 to 1.");
}

Results Paving::paved(Context& c, const Point& point, const Lattice& lattice, Cell cell) const {
    const Scalar inset = c.sample_float(gap, point) * 0.5;
    for (Scalar& side : cell.sides) side = side - inset;
    const Scalar edge = depth_within(cell.sides, c.sample_float(round, point));
    return results(c, lattice, cell, bevelled(edge, c.sample_float(bevel, point)), edge);
}

}  // namespace texkiln::nodes
