// What the patterns share: a lattice that repeats with the tile, and the results of a cell.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/nodes/axis.h"
#include "core/nodes/node.h"

namespace texkiln::nodes {

/// The remainder of whole numbers, exact even where a GPU's division is not.
Scalar wrapped(const Scalar& whole, double period);

/// The slots along one axis of a lattice.
struct Spacing {
    /// About `frequency` slots per unit, in whole groups of `group` if the preset tiles.
    Spacing(const preset::Canvas& canvas, int axis, double frequency, int group = 1);

    double period;  ///< In slots.
    double pitch;   ///< A slot's length, in units of `p`.
};

/// Those, and a position among them.
struct Axis : Spacing, Slotted {
    Axis(const Spacing& spacing, const Scalar& position)
        : Spacing(spacing), Slotted(position * (1 / pitch), period) {}
};

struct Lattice {
    Value position;
    Axis x;
    Axis y;

    /// Uniform in [0, 1) for each slot.
    Scalar random(Context& c, ir::Id seed, const Scalar& column, const Scalar& row) const;
};

/// The piece of a pattern that a position lies in.
struct Cell {
    Scalar column;  ///< With `row`, a slot that stands for this cell and no other.
    Scalar row;
    Value local;
    Value size;                 ///< What `local` spans, in units of `p`.
    Value offset;               ///< From the centre to the position, in units of `p`.
    std::vector<Scalar> sides;  ///< The distance to each side, or to the nearer of a parallel pair.
};

/// A cell whose sides run along the axes of `local`. Those are taken to be the picture's.
Cell rectangle(const Scalar& column, const Scalar& row, const Value& local, const Value& size);

/// The cell that is exactly the lattice's slot.
Cell slot_of(const Lattice& lattice);

/// The inputs and results of every pattern. A node describes these before any results of its own.
struct Pattern {
    PerAxis frequency = {{8}};
    double seed = 0;
    Field at;

    void describe(Schema& s, std::string_view frequency_doc, std::string_view mask_doc);

protected:
    /// `at` or `p`, as a vec2.
    Value position(Context& c, const Point& point) const;

    /// `slots` are so many for each cell that `frequency` counts.
    Lattice lattice(Context& c, const Point& point, std::array<int, 2> groups = {1, 1},
                    std::array<double, 2> slots = {1, 1}) const;

    ir::Id seed_for(Context& c, std::string_view purpose) const;

    Results results(Context& c, const Lattice& lattice, const Cell& cell, const Scalar& mask,
                    const Scalar& edge) const;
};

/// A pattern of pieces with joints between them.
struct Paving : Pattern {
    Field gap = 0.01;
    Field round = 0;
    Field bevel = 0;

    void describe(Schema& s, std::string_view frequency_doc);

protected:
    Results paved(Context& c, const Point& point, const Lattice& lattice, Cell cell) const;
};

}  // namespace texkiln::nodes
