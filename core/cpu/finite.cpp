#include "core/cpu/finite.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/cpu/interpreter.h"

namespace texkiln::cpu {
namespace {

using ir::Id;
using ir::Op;

/// Every value of the program at one texel. Those that are not floats are 0.
std::vector<float> trace(const ir::Program& program, const Simd& simd, const ir::Moment& moment,
                         float column, float row) {
    constexpr std::size_t at_once = 1024;  // Each result takes a whole tile.
    std::vector<float> values(program.code.size());
    ir::Program part = program;
    for (Id next = 0; next < program.code.size();) {
        part.results.clear();
        for (; next < program.code.size() && part.results.size() < at_once; ++next) {
            if (program.code[next].type == ir::Type::real) part.results.push_back(next);
        }
        const auto planes = Interpreter(part, simd).evaluate(moment, {&column, 1}, {&row, 1});
        for (std::size_t i = 0; i < planes.size(); ++i) values[part.results[i]] = planes[i][0];
    }
    return values;
}

/// Walks back from `id` to the instruction that made a bad value out of good ones.
Id find_source(const ir::Program& program, const std::vector<float>& values, Id id) {
    while (true) {
        std::span<const Id> operands = program.code[id].operands();
        if (program.code[id].op == Op::select) {
            operands = operands.subspan(values[operands[0]] != 0 ? 1 : 2, 1);
        }
        const auto bad =
            std::ranges::find_if(operands, [&](Id i) { return !std::isfinite(values[i]); });
        if (bad == operands.end()) return id;
        id = *bad;
    }
}

std::string explain(const ir::Instruction& instruction, const std::vector<float>& values) {
    const float first = values[instruction.slots[0]];
    const float second = values[instruction.slots[1]];
    const Op op = instruction.op;
    if ((op == Op::divide || op == Op::mod) && second == 0) return "it divides by 0";
    if (op == Op::sqrt) return fmt::format("it takes the square root of {}", first);
    if (op == Op::log2) return fmt::format("it takes the logarithm of {}", first);
    if (op == Op::asin) return fmt::format("{} is outside [-1, 1]", first);
    if (op == Op::pow) return fmt::format("it raises {} to the power {}", first, second);
    return "look for a division by 0, or a number too large for a float";
}

Error blame(const ir::Program& program, const Simd& simd, const ir::Moment& moment, float column,
            float row, std::size_t result) {
    const std::vector<float> values = trace(program, simd, moment, column, row);
    const Id source = find_source(program, values, program.results[result]);
    const ir::Instruction& instruction = program.code[source];
    const ir::Site& site = program.sites[instruction.site];

    std::string place = fmt::format("texel ({}, {})", column, row);
    if (program.grid.size[2] > 1) place += fmt::format(" of slice {}", moment.slice);
    if (program.grid.frames > 1) place += fmt::format(" in frame {}", moment.frame);
    return {site.span,
            fmt::format("{} is {} at {}", site.owner ? "the " + *site.owner : "an output",
                        std::isnan(values[source]) ? "not a number" : "infinite", place),
            explain(instruction, values)};
}

}  // namespace

void check_finite(const ir::Program& program, const Simd& simd, const ir::Moment& moment,
                  std::span<const float> columns, std::span<const float> rows) {
    Interpreter(program, simd)
        .run(moment, columns, rows, [&](auto tiles, int column, int row, Area area) {
            for (int i = 0; i < area.rows * area.columns; ++i) {
                const auto [y, x] = std::div(i, area.columns);
                for (std::size_t result = 0; result < tiles.size(); ++result) {
                    if (std::isfinite(tiles[result][y * tile_width + x])) continue;
                    throw blame(program, simd, moment, columns[column + x], rows[row + y], result);
                }
            }
        });
}

}  // namespace texkiln::cpu
