// Patterns of bricks and planks.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/nodes/geometry.h"
#include "core/nodes/pattern.h"

namespace texkiln::nodes {
namespace {

constexpr int longest_plank = 64;

void describe_upright(Schema& s) {
    s.result("upright",
             "1 on the pieces that lie across the first. Their `local.x` is lengthwise too.");
}

/// A piece of `length` slots in a line, at the slot number `place` of which the position lies.
Cell plank(const Lattice& grid, const Scalar& upright, const Scalar& place, int length) {
    const auto& [position, x, y] = grid;
    const auto swapped = [&](const Value& v) { return select(upright, vec2(v[1], v[0]), v); };
    const Value within = swapped(vec2(x.fraction, y.fraction));
    const Value first = vec2(x.slot, y.slot) - swapped(vec2(place, 0));
    Cell cell = rectangle(first[0], first[1], vec2((place + within[0]) / length, within[1]),
                          swapped(vec2(x.pitch, y.pitch)) * vec2(length, 1));
    cell.offset = swapped(cell.offset);
    return cell;
}

struct Bricks : Paving {
    static constexpr std::string_view name = "bricks";
    static constexpr std::string_view doc =
        "Courses of bricks or planks. Where they tile, the counts are rounded to whole repeats of "
        "the bond.";

    enum class Bond { running, stack, random, english, common, flemish, basket };

    Bond bond = Bond::running;
    double steps = 2;
    double jitter = 0;

    Bricks() { frequency = {{4, 12}}; }

    void describe(Schema& s) {
        Paving::describe(s, "Whole bricks' lengths per unit, and courses per unit.");
        s.choice("bond", bond,
                 {"running", "stack", "random", "english", "common", "flemish", "basket"},
                 "Courses are shifted in steps, not at all, or at random; or half bricks fill "
                 "every second course, every sixth, or every second place; or squares of bricks "
                 "lie flat and upright by turns.");
        s.constant("steps", steps, {2, 64, true},
                   "A running bond shifts each course by one brick over this.");
        s.constant("jitter", jitter, {0, 1}, "How unequal the lengths are. Not for `basket`.");
        describe_upright(s);
    }

    Results lower(Context& c, const Point& point) const {
        if (steps != 2 && bond != Bond::running) throw Error("'steps' is for the bond 'running'");
        if (bond == Bond::basket) return basket(c, point);
        const Lattice grid =
            lattice(c, point, {slots_per_repeat(), courses_per_repeat()}, {slots_per_brick(), 1});
        Results all = paved(c, point, grid, brick(c, grid));
        all.emplace_back(0);
        return all;
    }

private:
    struct Course {
        Scalar shift;      ///< In slots.
        Scalar width = 1;  ///< Of each brick, in slots.
    };

    bool has_header_courses() const { return bond == Bond::english || bond == Bond::common; }
    int slots_per_repeat() const { return has_header_courses() || bond == Bond::flemish ? 2 : 1; }

    double slots_per_brick() const { return bond == Bond::flemish ? 2 / 1.5 : slots_per_repeat(); }

    int courses_per_repeat() const {
        if (bond == Bond::running) return static_cast<int>(steps);
        return bond == Bond::common ? 6 : slots_per_repeat();
    }

    Course course_at(Context& c, const Lattice& grid) const {
        const Scalar number = wrapped(grid.y.slot, courses_per_repeat());
        if (bond == Bond::random) return {grid.random(c, seed_for(c, "course"), 0, grid.y.slot)};
        if (bond == Bond::running) return {number / steps};
        if (!has_header_courses()) return {number};
        const Scalar of_headers = equal(number, courses_per_repeat() - 1);
        return {select(of_headers, 0.5, wrapped(number, 2)), 2 - of_headers};
    }

    Cell brick(Context& c, const Lattice& grid) const {
        const Course course = course_at(c, grid);
        const Scalar in_repeat = wrapped(grid.x.slot, slots_per_repeat());
        const Scalar along = (in_repeat + grid.x.fraction + course.shift) / course.width;
        const auto slot = [&](const Scalar& n) {
            return grid.x.slot - in_repeat + n * course.width;
        };

        // Joint n lies before brick n, and less than half a brick from n.
        const double sway = bond == Bond::flemish ? 1.0 / 3 : 0;
        const auto joint = [&](const Scalar& n) {
            Scalar place = sway == 0 ? n : n + sway * (wrapped(n, 2) - 0.5);
            if (jitter == 0) return place;
            const Scalar random = grid.random(c, seed_for(c, "joint"), slot(n), grid.y.slot);
            return place + (random - 0.5) * (jitter * (0.9 - sway));
        };
        const bool even = sway == 0 && jitter == 0;
        const Scalar nearest = floor(along + 0.5);
        const Scalar n = even ? floor(along) : nearest - less(along, joint(nearest));
        const Scalar length = even ? 1 : joint(n + 1) - joint(n);
        return rectangle(slot(n), grid.y.slot, vec2((along - joint(n)) / length, grid.y.fraction),
                         vec2(length * (course.width * grid.x.pitch), grid.y.pitch));
    }

    Results basket(Context& c, const Point& point) const {
        if (jitter != 0) throw Error("the bond 'basket' has no 'jitter'");
        const double ratio = std::round(frequency[1] / frequency[0]);
        const int length = static_cast<int>(std::clamp<double>(ratio, 1, longest_plank));
        const Lattice grid =
            lattice(c, point, {2 * length, 2 * length}, {static_cast<double>(length), 1});
        const auto is_late = [&](const Axis& axis) {
            return less_equal(length, wrapped(axis.slot, 2 * length));
        };
        const Scalar upright = abs(is_late(grid.x) - is_late(grid.y));
        const Scalar place =
            select(upright, wrapped(grid.y.slot, length), wrapped(grid.x.slot, length));
        Results all = paved(c, point, grid, plank(grid, upright, place, length));
        all.emplace_back(upright);
        return all;
    }
};

struct Herringbone : Paving {
    static constexpr std::string_view name = "herringbone";
    static constexpr std::string_view doc =
        "Planks at right angles, each ending against the side of the next.";

    double length = 4;
    bool diagonal = true;

    Herringbone() { frequency = {{16}}; }

    void describe(Schema& s) {
        Paving::describe(s, "Planks' widths per unit.");
        s.constant("length", length, {1, longest_plank, true}, "Of a plank, in widths.");
        s.flag("diagonal", diagonal, "Planks slant, and their zigzags run across the picture.");
        describe_upright(s);
    }

    Results lower(Context& c, const Point& point) const {
        if (diagonal) return slanted(c, point);
        const int repeat = 2 * static_cast<int>(length);
        const Lattice grid = lattice(c, point, {repeat, repeat});
        const Seat seat = seat_at(grid);
        Results all = paved(c, point, grid, plank(grid, seat.upright, seat.place, repeat / 2));
        all.emplace_back(seat.upright);
        return all;
    }

private:
    struct Seat {
        Scalar upright;
        Scalar place;
    };

    /// Along a row, a flat plank is followed by as many upright ones as it is long.
    Seat seat_at(const Lattice& squares) const {
        const Scalar step = wrapped(squares.x.slot - squares.y.slot, 2 * length);
        const Scalar upright = less_equal(length, step);
        return {upright, select(upright, 2 * length - 1 - step, step)};
    }

    /// On a lattice of its own, with one plank to a slot, so that it tiles at any size.
    Results slanted(Context& c, const Point& point) const {
        constexpr double sqrt2 = std::numbers::sqrt2;
        const Lattice grid = lattice(c, point, {2, 1}, {sqrt2 / length, 1 / sqrt2});
        const Scalar odd = wrapped(grid.x.slot, 2);
        const Scalar sideways = (odd + grid.x.fraction) * (length / 2);

        Lattice squares = grid;
        const auto lay = [&](Axis& axis, const Scalar& widths) {
            axis.slot = floor(widths);
            axis.fraction = widths - axis.slot;
            axis.pitch = 1 / length_of(length / 2 / grid.x.pitch, 1 / grid.y.pitch);
        };
        lay(squares.x, grid.y.fraction + sideways);
        lay(squares.y, grid.y.fraction - sideways);
        const Seat seat = seat_at(squares);
        Cell cell = plank(squares, seat.upright, seat.place, static_cast<int>(length));

        // Back from the plank's first square to the slot that stands for it.
        const Scalar pair = floor((cell.column - cell.row + 0.5) * (0.5 / length));
        const Scalar row = floor((cell.column + cell.row + 0.5) * 0.5);
        const Value widths = cell.offset / Value(squares.x.pitch);
        cell.offset = vec2((widths[0] - widths[1]) * (grid.x.pitch / length),
                           (widths[0] + widths[1]) * (grid.y.pitch / 2));
        cell.column = grid.x.slot - odd + 2 * pair + seat.upright;
        cell.row = grid.y.slot + row;
        Results all = paved(c, point, grid, cell);
        all.emplace_back(seat.upright);
        return all;
    }
};

}  // namespace

std::vector<NodeType> brick_nodes() {
    return {node_type<Bricks>(), node_type<Herringbone>()};
}

}  // namespace texkiln::nodes
