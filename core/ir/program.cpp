#include "core/ir/program.h"

#include <set>

namespace texkiln::ir {

std::vector<int> Program::planes_read() const {
    std::set<int> read;
    for (const Instruction& instruction : code) {
        if (instruction.op == Op::fetch) read.insert(static_cast<int>(instruction.number));
    }
    return {read.begin(), read.end()};
}

std::vector<bool> Program::needed_for(std::span<const Id> values) const {
    std::vector<bool> needed(code.size());
    for (const Id value : values) needed[value] = true;
    for (std::size_t id = code.size(); id-- > 0;) {
        if (!needed[id]) continue;
        for (const Id operand : code[id].operands()) needed[operand] = true;
    }
    return needed;
}

std::vector<Id> Program::sampled_operands(const Instruction& noise) const {
    std::vector<Id> operands = {noise.slots[NoiseOperands::jitter]};
    for (int axis = 0; axis < noise_of(noise).kind.dimensions; ++axis) {
        operands.push_back(noise.slots[NoiseOperands::offset(axis)]);
    }
    return operands;
}

bool Program::lies_in_rows(const Instruction& noise) const {
    constexpr std::size_t down = 2;  // After the jitter and x.
    const std::vector<Id> operands = sampled_operands(noise);
    for (std::size_t i = 0; i < operands.size(); ++i) {
        if ((code[operands[i]].varies & (i == down ? with_column : with_row)) != 0) return false;
    }
    return true;
}

}  // namespace texkiln::ir
