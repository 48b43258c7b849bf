// What the host computes for a shader, laid out as rows of four words.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/ir/program.h"

namespace texkiln::gpu {

using TableRow = std::array<std::uint32_t, 4>;

/// An octave has a row {frequency, shift, key, weight} for each axis and then, if the noise wraps,
/// a row {first, period, per_period} for each.
struct OctaveLayout {
    int dimensions;
    bool wraps;

    explicit OctaveLayout(const ir::Noise& noise);
    int rows() const { return wraps ? 2 * dimensions : dimensions; }
};

class UniformTable {
public:
    explicit UniformTable(const ir::Program& program) : program_(&program) {}

    /// Gives a uniform value, or the octaves of a noise, a place. Returns its first row.
    int add(ir::Id id);

    static int rows_for(const ir::Program& program, ir::Id id);
    int rows() const { return rows_; }

    /// `values` are the program's uniform values at some moment.
    std::vector<TableRow> fill(std::span<const double> values) const;

private:
    const ir::Program* program_;
    std::vector<ir::Id> ids_;
    int rows_ = 0;
};

}  // namespace texkiln::gpu
