#include "core/gpu/uniform_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/ir/octaves.h"

namespace texkiln::gpu {
namespace {

std::uint32_t bits(float value) {
    return std::bit_cast<std::uint32_t>(value);
}

void append_octave(const kernels::PlacedOctave& octave, OctaveLayout layout,
                   std::vector<TableRow>& rows) {
    const auto axes = std::span(octave.axes).first(layout.dimensions);
    for (const auto& axis : axes) {
        rows.push_back({bits(axis.frequency), bits(axis.shift), axis.key, bits(octave.weight)});
    }
    if (!layout.wraps) return;
    for (const auto& axis : axes) {
        rows.push_back({bits(axis.first), bits(axis.period), bits(axis.per_period), 0});
    }
}

}  // namespace

OctaveLayout::OctaveLayout(const ir::Noise& noise)
    : dimensions(noise.kind.dimensions), wraps(ir::wraps(noise)) {}

int UniformTable::rows_for(const ir::Program& program, ir::Id id) {
    if (program.code[id].op != ir::Op::noise) return 1;
    const ir::Noise& noise = program.noise_of(program.code[id]);
    return noise.octaves * OctaveLayout(noise).rows();
}

int UniformTable::add(ir::Id id) {
    ids_.push_back(id);
    return std::exchange(rows_, rows_ + rows_for(*program_, id));
}

std::vector<TableRow> UniformTable::fill(std::span<const double> values) const {
    std::vector<TableRow> rows;
    for (const ir::Id id : ids_) {
        const ir::Instruction& instruction = program_->code[id];
        if (instruction.op != ir::Op::noise) {
            rows.push_back({instruction.type == ir::Type::word
                                ? static_cast<std::uint32_t>(values[id])
                                : bits(static_cast<float>(values[id]))});
            continue;
        }
        for (const auto& octave : place_octaves(*program_, instruction, values).octaves) {
            append_octave(octave, OctaveLayout(program_->noise_of(instruction)), rows);
        }
    }
    return rows;
}

}  // namespace texkiln::gpu
