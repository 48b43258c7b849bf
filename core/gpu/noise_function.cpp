#include "core/gpu/noise_function.h"

#include <fmt/format.h>

#include "core/gpu/shader_lanes.h"
#include "core/gpu/uniform_table.h"
#include "core/ir/octaves.h"
#include "core/kernels/noise.h"

namespace texkiln::gpu {
namespace {

Word row_word(int row, char part) {
    return named<Word>(fmt::format("row{}.{}", row, part));
}

kernels::OctaveAxis<Float, Word> read_axis(int axis, OctaveLayout layout) {
    const int wrapping = layout.dimensions + axis;
    return {.frequency = from_bits(row_word(axis, 'x')),
            .shift = from_bits(row_word(axis, 'y')),
            .first = from_bits(row_word(wrapping, 'x')),
            .period = from_bits(row_word(wrapping, 'y')),
            .per_period = from_bits(row_word(wrapping, 'z')),
            .key = row_word(axis, 'z')};
}

template <class Kernel>
Float record_octave(OctaveLayout layout) {
    kernels::Octave<ShaderLanes, Kernel::dimensions> octave;
    octave.wraps = layout.wraps;
    typename Kernel::Point cells;
    for (int axis = 0; axis < Kernel::dimensions; ++axis) {
        octave.axes[axis] = read_axis(axis, layout);
        cells[axis] = octave.to_cells(axis, named<Float>(fmt::format("x{}", axis)));
    }
    return kernels::sample<Kernel>(octave, cells, named<Float>("jitter"));
}

}  // namespace

std::string noise_function(const ir::Noise& noise, const Dialect& dialect, const std::string& name,
                           const std::string& table) {
    const OctaveLayout layout(noise);
    const kernels::Summation summation = ir::summation_of(noise);
    Listing listing(dialect);
    ShaderLanes::Variable<Float> sum(summation.start);
    listing.statement("for (int octave = 0; octave < count; ++octave) {");
    for (int row = 0; row < layout.rows(); ++row) {
        listing.statement(fmt::format("{} row{} = {}[first + {} * octave + {}];", dialect.words,
                                      row, table, layout.rows(), row));
    }
    const Float raw = kernels::with_kernel<ShaderLanes>(
        noise.kind, [&]<class Kernel>(Kernel) { return record_octave<Kernel>(layout); });
    sum = summation.add<Float>(sum, raw, from_bits(row_word(0, 'w')));
    listing.statement("}");
    listing.statement("return $;", {Float(sum).term});

    std::string positions;
    for (int axis = 0; axis < layout.dimensions; ++axis)
        positions += fmt::format(", float x{}", axis);
    return fmt::format("float {}(int first, int count, float jitter{}) {{\n{}}}\n\n", name,
                       positions, listing.print());
}

}  // namespace texkiln::gpu
