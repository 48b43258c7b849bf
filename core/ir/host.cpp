#include "core/ir/host.h"

#include <cmath>
#include <type_traits>

#include "core/ir/pointwise.h"
#include "core/kernels/scalar_lanes.h"

namespace texkiln::ir {
namespace {

using kernels::scalar::Lanes;

double leaf_value(const Instruction& leaf, const Moment& moment) {
    if (leaf.op == Op::slice) return moment.slice;
    if (leaf.op == Op::frame) return moment.frame;
    if (leaf.op == Op::seed) return moment.seed;
    if (leaf.op == Op::origin) return moment.origin[static_cast<std::size_t>(leaf.number)];
    return leaf.number;
}

}  // namespace

Type result_type(Op op) {
    if (is_pointwise(op)) {
        return with_formula<Lanes>(op, []<class Formula>(Formula) {
            using Result = typename Signature<Formula>::Result;
            return std::is_same_v<Result, Lanes::U> ? Type::word : Type::real;
        });
    }
    if (op == Op::seed) return Type::word;
    return op >= Op::origin && op <= Op::wide_mod && op != Op::narrow ? Type::wide : Type::real;
}

double compute(Op op, std::span<const double> operands) {
    if (op == Op::widen) return operands[0];
    if (op == Op::narrow) return static_cast<float>(operands[0]);
    if (op == Op::wide_add) return operands[0] + operands[1];
    if (op == Op::wide_multiply) return operands[0] * operands[1];
    if (op == Op::wide_divide) return operands[0] / operands[1];
    if (op == Op::wide_mod) return std::fmod(operands[0], operands[1]);
    return with_formula<Lanes>(op, [&](auto formula) -> double {
        const auto fetch = [&]<class T>(T, int index) -> T {
            return static_cast<decltype(T::value)>(operands[index]);
        };
        return ir::apply(formula, fetch).value;
    });
}

std::vector<double> uniform_values(const Program& program, const Moment& moment) {
    std::vector<double> values(program.code.size());
    for (Id id = 0; id < program.code.size(); ++id) {
        const Instruction& instruction = program.code[id];
        if (!instruction.is_uniform()) continue;
        std::array<double, 3> operands = {};
        for (int i = 0; i < instruction.arity; ++i) operands[i] = values[instruction.slots[i]];
        values[id] = instruction.arity == 0 ? leaf_value(instruction, moment)
                                            : compute(instruction.op, operands);
    }
    return values;
}

}  // namespace texkiln::ir
