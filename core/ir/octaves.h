// Places and weighs the octaves of a noise. This is done on the host, in double precision, so that
// noise far from the origin is as good as noise near it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/ir/program.h"
#include "core/kernels/octave.h"

namespace texkiln::ir {

struct PlacedOctave {
    std::array<kernels::OctaveAxis<float, std::uint32_t>, kernels::max_dimensions> axes;
    float weight;
};

struct OctaveTable {
    kernels::Summation summation;
    bool wraps;
    std::vector<PlacedOctave> octaves;
};

/// The table of a noise instruction, given the program's uniform values.
OctaveTable place_octaves(const Program& program, const Instruction& instruction,
                          std::span<const double> uniforms);

}  // namespace texkiln::ir
