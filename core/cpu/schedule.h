// Turns a program into steps over tiles, and gives each value its place in a scratch buffer.
#pragma once

#include <array>
#include <vector>

#include "core/cpu/routines.h"
#include "core/ir/program.h"

namespace texkiln::cpu {

/// How much of a tile a value needs. Each is computed only that often.
enum class Shape { uniform, columns, rows, rows_spread, texels };

/// A place for texels ends with one more row, which holds its value in a tile where all rows are
/// the same.
constexpr int level_row = tile_width * tile_height;

struct Place {
    Shape shape = Shape::uniform;
    int offset = 0;  ///< In floats, from the start of the scratch buffer.
};

struct Step {
    enum class Kind {
        pointwise,
        noise,
        load,
        fetch,
        spread,  ///< Repeats each row's value in every lane, for steps over texels to read.
    };

    Kind kind = Kind::pointwise;
    PointwiseRoutine pointwise = nullptr;
    NoiseRoutine noise = nullptr;
    FetchRoutine fetch = nullptr;
    int table = 0;  ///< Indexes the schedule's noises, or the program's tables or planes.
    Place out;
    int arity = 0;
    std::array<Place, 1 + kernels::max_dimensions> operands;
};

struct Schedule {
    struct Uniform {
        ir::Id id;
        int offset;
    };

    std::vector<Step> steps;
    std::vector<Uniform> uniforms;  ///< To be filled in for each moment.
    std::vector<ir::Id> noises;     ///< Likewise, their tables of octaves.
    Place columns;                  ///< To be filled in for each tile.
    Place rows;
    std::vector<Place> results;  ///< All whole tiles.
    int scratch_size = 0;        ///< In floats.
};

/// The general path takes no short cut, and gives the same bits. Tests compare the two.
enum class Path { fastest, general };

Schedule make_schedule(const ir::Program& program, const Routines& routines, Path path);

}  // namespace texkiln::cpu
