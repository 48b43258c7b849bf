// The tiles that the CPU computes over, and the routines that fill one.
#pragma once

#include "core/kernels/octave.h"

namespace texkiln::cpu {

/// A tile's values lie row by row, always `tile_width` apart. A few tiles fit the first-level
/// cache, and one is tall enough for noise to reuse each row of cells.
constexpr int tile_width = 64;
constexpr int tile_height = 32;
constexpr int most_lanes = 16;

/// The part of a tile in use. Routines round `columns` up to whole vectors.
struct Area {
    int columns;
    int rows;
};

/// Values to read. A step of 0 repeats them along that axis.
struct Operand {
    const float* values;
    int column_step;  ///< 1, or 0 where `values` holds one number in every lane.
    int row_step;

    TEXKILN_INLINE const float* at(int column, int row) const {
        return values + column * column_step + row * row_step;
    }
};

/// Writes `area` of the tile `out`. Words travel as the floats with their bits.
using PointwiseRoutine = void (*)(float* out, const Operand* operands, Area area);

/// The operands are the jitter and then an offset for each axis.
using NoiseRoutine = void (*)(float* out, const Operand* operands, Area area,
                              const kernels::OctaveTable& table);

struct NoiseRoutines {
    NoiseRoutine general;
    /// The same bits, faster, where only the second offset varies by row and it does not vary by
    /// column. It takes that offset as a list of numbers. Null in one dimension.
    NoiseRoutine grid;
};

}  // namespace texkiln::cpu
