// Patterns with one cell to each slot of a lattice.
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "core/nodes/easing.h"
#include "core/nodes/geometry.h"
#include "core/nodes/pattern.h"

namespace texkiln::nodes {
namespace {

struct Tiles : Paving {
    static constexpr std::string_view name = "tiles";
    static constexpr std::string_view doc = "Squares or rectangles in a grid.";

    void describe(Schema& s) { Paving::describe(s, "Tiles per unit, on both axes or on each."); }

    Results lower(Context& c, const Point& point) const {
        const Lattice grid = lattice(c, point);
        return paved(c, point, grid, slot_of(grid));
    }
};

struct Hexagons : Paving {
    static constexpr std::string_view name = "hexagons";
    static constexpr std::string_view doc =
        "A honeycomb, with corners at the top. Where it tiles, rows come in twos.";

    void describe(Schema& s) {
        Paving::describe(s, "Hexagons' widths per unit, on both axes or on each.");
    }

    Results lower(Context& c, const Point& point) const {
        const Lattice grid = lattice(c, point, {1, 2}, {1, 2 / std::numbers::sqrt3});
        const auto& [position, x, y] = grid;

        // Centres lie on the lines between rows, so the cell is the nearer of two.
        const Scalar odd = wrapped(y.slot, 2);
        const Scalar to_even = x.fraction - 0.5;
        const Scalar to_odd = x.fraction - less_equal(0.5, x.fraction);
        const Scalar above = select(odd, to_odd, to_even);
        const Scalar below = select(odd, to_even, to_odd);
        const Scalar is_below = less(1, abs(above) + 1.5 * y.fraction);
        const Scalar across = select(is_below, below, above);
        const Scalar down = y.fraction - is_below;

        const double slant = 1 / length_of(1 / x.pitch, 1.5 / y.pitch);
        return paved(
            c, point, grid,
            {.column = x.slot + floor(x.fraction - across + 0.25),
             .row = y.slot + is_below,
             .local = map(ir::saturate, vec2(across + 0.5, down * 0.75 + 0.5)),
             .size = vec2(x.pitch, y.pitch * 4 / 3),
             .offset = vec2(across * x.pitch, down * y.pitch),
             .sides = {(0.5 - abs(across)) * x.pitch, (1 - abs(across + 1.5 * down)) * slant,
                       (1 - abs(across - 1.5 * down)) * slant}});
    }
};

struct Cells : Paving {
    static constexpr std::string_view name = "cells";
    static constexpr std::string_view doc =
        "Voronoi cells, whose `centre` is their site. With `round` they are pebbles. `worley` is "
        "much faster, if its `cell` and `edge` are all you need.";

    Field jitter = 0.8;

    void describe(Schema& s) {
        Paving::describe(s, "Cells per unit, on both axes or on each.");
        s.field("jitter", jitter, {0, 1}, "How far sites stray from a square grid.");
    }

    Results lower(Context& c, const Point& point) const {
        const Lattice grid = lattice(c, point);
        const std::vector<Site> sites =
            sites_around(c, grid, saturate(c.sample_float(jitter, point)));
        Site own = sites[0];
        for (const Site& site : std::span(sites).subspan(1)) {
            const Scalar nearer = less(site.square, own.square);
            own = {select(nearer, site.slot, own.slot), select(nearer, site.offset, own.offset),
                   min(site.square, own.square)};
        }

        constexpr double span = 3;  // No point is as far as 1.5 slots from its site.
        const Value pitch = vec2(grid.x.pitch, grid.y.pitch);
        Cell cell = {.column = own.slot[0],
                     .row = own.slot[1],
                     .local = own.offset * Value(1 / span) + Value(0.5),
                     .size = pitch * Value(span),
                     .offset = own.offset * pitch};
        for (const Site& site : sites) {
            const Scalar apart = length((site.offset - own.offset) * (Value(2) / pitch));
            cell.sides.push_back(
                select(apart, (site.square - own.square) / max(apart, 1e-20), length_range.max));
        }
        return paved(c, point, grid, cell);
    }

private:
    struct Site {
        Value slot;
        Value offset;   ///< From the site to the position, in slots.
        Scalar square;  ///< Of that distance.
    };

    /// Those of the 4 by 4 nearest slots, which always hold the nearest site.
    std::vector<Site> sites_around(Context& c, const Lattice& grid, const Scalar& stray) const {
        const ir::Id word = seed_for(c, name);
        const Value slot = vec2(grid.x.slot, grid.y.slot);
        const Value from_centre = vec2(grid.x.fraction, grid.y.fraction) - Value(0.5);
        std::vector<Site> sites;
        for (int row = -1; row <= 2; ++row) {
            for (int column = -1; column <= 2; ++column) {
                const Value step = map(ir::floor, from_centre) + vec2(column, row);
                const Value there = slot + step;
                const Scalar random = grid.random(c, word, there[0], there[1]);
                const Value offset = from_centre - step + Value(stray * 0.5) -
                                     vec2(random, fract(random * 4096)) * Value(stray);
                sites.push_back({there, offset, dot(offset, offset)});
            }
        }
        return sites;
    }
};

struct Checker : Pattern {
    static constexpr std::string_view name = "checker";
    static constexpr std::string_view doc = "A chessboard. Where it tiles, squares come in twos.";

    void describe(Schema& s) {
        Pattern::describe(s, "Squares per unit, on both axes or on each.",
                          "0 and 1 by turns, from 0 at the top left.");
    }

    Results lower(Context& c, const Point& point) const {
        const Lattice grid = lattice(c, point, {2, 2});
        const Cell cell = slot_of(grid);
        return results(c, grid, cell, abs(wrapped(cell.column, 2) - wrapped(cell.row, 2)),
                       depth_within(cell.sides, 0));
    }
};

struct Stripes : Pattern {
    static constexpr std::string_view name = "stripes";
    static constexpr std::string_view doc =
        "Parallel bands. `local` and `size` are floats, measured across them. Where they tile, "
        "the angle is rounded with the count.";

    Field width = 0.5;
    double angle = 0;
    Field bevel = 0;

    void describe(Schema& s) {
        Pattern::describe(s, "Stripes per unit, measured across them.", "1 on a stripe.");
        s.field("width", width, {0, 1}, "A stripe's share of its cell.");
        s.constant("angle", angle, {-360, 360}, "Degrees clockwise from upright.");
        s.field("bevel", bevel, length_range, "The distance over which `mask` rises from 0 to 1.");
    }

    Results lower(Context& c, const Point& point) const {
        if (frequency.values.size() > 1) {
            throw Error(frequency.span, "stripes have one 'frequency'", "'angle' turns them");
        }
        const Value here = position(c, point);
        const Value direction = turned(vec2(1, 0), angle);
        const int main_axis =
            std::abs(*direction[0].known()) < std::abs(*direction[1].known()) ? 1 : 0;

        // The phase is a sum of one wave along each axis.
        Scalar slot = 0;
        Scalar phase = 0;
        std::int64_t period = 0;
        std::array<double, 2> rates = {};
        for (int i = 0; i < 2; ++i) {
            const double rate = *direction[i].known() * frequency[0];
            const bool too_few = c.canvas().tile && std::abs(rate) * c.canvas().extent(i) < 0.5;
            if (rate == 0 || (too_few && i != main_axis)) continue;
            const double sign = std::copysign(1, rate);
            const Axis axis({c.canvas(), i, std::abs(rate)}, here[i] * sign);
            slot = slot + axis.slot;
            phase = phase + axis.fraction;
            period = std::gcd(period, static_cast<std::int64_t>(axis.period));
            rates[i] = sign / axis.pitch;
        }

        const double pitch = 1 / length_of(rates[0], rates[1]);
        const Scalar id = wrapped(slot + floor(phase), static_cast<double>(period));
        const Scalar across = (fract(phase) - 0.5) * pitch;
        const Scalar edge = c.sample_float(width, point) * (pitch / 2) - abs(across);
        return {bevelled(edge, c.sample_float(bevel, point)),
                id,
                fract(phase),
                c.random(seed_for(c, name), std::array{id}),
                edge,
                here - vec2(times(across, rates[0] * pitch), times(across, rates[1] * pitch)),
                pitch};
    }
};

struct Gradient : Pattern {
    static constexpr std::string_view name = "gradient";
    static constexpr std::string_view doc = "A gradient from 0 to 1 in each cell of a grid.";

    enum class Shape { linear, reflected, radial, square, conical };

    Shape shape = Shape::linear;
    Field angle = 0;

    Gradient() { frequency = {{1}}; }

    void describe(Schema& s) {
        Pattern::describe(s, "Cells per unit, on both axes or on each.", "The gradient.");
        s.choice("shape", shape, {"linear", "reflected", "radial", "square", "conical"},
                 "It rises to the right, or to the middle line, to the centre from a circle or a "
                 "square, or clockwise from the top.");
        s.field("angle", angle, "Turns it, in degrees clockwise.");
    }

    Results lower(Context& c, const Point& point) const {
        const Lattice grid = lattice(c, point);
        const Cell cell = slot_of(grid);
        const Value v = turned(cell.local * Value(2) - Value(1), -c.sample_float(angle, point));
        return results(c, grid, cell, saturate(level(v)), depth_within(cell.sides, 0));
    }

private:
    Scalar level(const Value& v) const {
        switch (shape) {
            case Shape::linear: break;
            case Shape::reflected: return 1 - abs(v[0]);
            case Shape::radial: return 1 - length(v);
            case Shape::square: return 1 - max(abs(v[0]), abs(v[1]));
            case Shape::conical: return bearing(v);
        }
        return v[0] * 0.5 + 0.5;
    }
};

}  // namespace

std::vector<NodeType> grid_pattern_nodes() {
    return {node_type<Tiles>(),   node_type<Hexagons>(), node_type<Cells>(),
            node_type<Checker>(), node_type<Stripes>(),  node_type<Gradient>()};
}

}  // namespace texkiln::nodes
