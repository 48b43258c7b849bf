#include "core/ir/cost.h"

#include <array>

namespace texkiln::ir {
namespace {

using kernels::Basis;
using ByDimension = std::array<double, kernels::max_dimensions>;

constexpr double grid_path_gain = 5;

Cost noise_cost(const Noise& noise) {
    const int index = noise.kind.dimensions - 1;
    if (noise.kind.basis != Basis::worley) {
        constexpr ByDimension lattice = {50, 100, 190, 380};
        constexpr ByDimension simplex = {60, 120, 220, 330};
        return {(noise.kind.basis == Basis::simplex ? simplex : lattice)[index], noise.octaves,
                static_cast<double>(noise.octaves)};
    }
    constexpr ByDimension worley = {120, 260, 650, 1900};
    // The wider search: up to nine steps on each axis, of which five lead on to the next.
    constexpr ByDimension search_turns = {9, 54, 279, 1404};
    const int passes = noise.kind.feature == kernels::Feature::edge ? 2 : 1;
    return {passes * worley[index], noise.octaves,
            noise.octaves * (1 + passes * search_turns[index])};
}

}  // namespace

Cost cost_of(const Program& program, const Instruction& instruction) {
    if (instruction.is_uniform()) return {};
    if (instruction.op == Op::noise) return noise_cost(program.noise_of(instruction));
    if (instruction.op == Op::fetch) return {50};
    if (instruction.op == Op::snoise) return {350};
    if (instruction.op == Op::geometric_sum) return {170};
    return {instruction.op >= Op::sin && instruction.op < Op::unit ? 30.0 : 2.0};
}

double operations_per_texel(const Program& program) {
    double total = 0;
    for (const Instruction& instruction : program.code) {
        const Cost cost = cost_of(program, instruction);
        total += cost.size * cost.repeats;
    }
    return total;
}

double shared_operations_per_texel(const Program& program) {
    double total = 0;
    for (const Instruction& instruction : program.code) {
        if ((instruction.varies & with_texel) != with_texel) continue;
        const Cost cost = cost_of(program, instruction);
        const bool on_grid = instruction.op == Op::noise && program.lies_in_rows(instruction);
        total += cost.size * cost.repeats / (on_grid ? grid_path_gain : 1);
    }
    return total;
}

}  // namespace texkiln::ir
