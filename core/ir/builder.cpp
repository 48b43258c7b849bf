#include "core/ir/builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/ir/host.h"

namespace texkiln::ir {
namespace {

/// The index of `item`, which is added unless it is there already.
template <class Item>
int place_in(std::vector<Item>& list, const Item& item) {
    const auto index = std::ranges::find(list, item) - list.begin();
    if (index == std::ssize(list)) list.push_back(item);
    return static_cast<int>(index);
}

}  // namespace

bool is_power_of_two(double x) {
    int exponent = 0;
    return std::frexp(x, &exponent) == 0.5 && std::abs(exponent) < 100;
}

std::size_t Builder::SameValue::operator()(const Instruction& instruction) const {
    auto hash = std::bit_cast<std::uint64_t>(instruction.number) + static_cast<int>(instruction.op);
    for (const Id operand : instruction.operands()) hash = hash * 0x9E3779B97F4A7C15U + operand;
    return hash;
}

bool Builder::SameValue::operator()(const Instruction& a, const Instruction& b) const {
    return a.op == b.op && a.type == b.type && a.slots == b.slots &&
           std::bit_cast<std::uint64_t>(a.number) == std::bit_cast<std::uint64_t>(b.number);
}

Error too_many_operations() {
    return Error(
        fmt::format("the preset expands to more than {} operations a texel", most_instructions),
        "a node is computed anew at each position and index where it is read, so nested "
        "warps, normals, sums and scatters multiply the cost");
}

Builder::Builder(const Grid& grid, int copies) : capacity_(most_instructions * copies) {
    program_.grid = grid;
    program_.sites.emplace_back();
}

Id Builder::constant(double value, Type type) {
    const double stored = type == Type::real ? static_cast<float>(value) : value;
    return append({.op = Op::constant, .type = type, .number = stored}, {});
}

Id Builder::leaf(Op op, double number) {
    const Varies varies = op == Op::column     ? with_column
                          : op == Op::row      ? with_row
                          : op == Op::argument ? with_texel
                                               : with_moment;
    return append({.op = op, .type = result_type(op), .varies = varies, .number = number}, {});
}

Id Builder::emit(Op op, std::span<const Id> operands) {
    if (std::ranges::all_of(operands, [&](Id id) { return known(id).has_value(); })) {
        std::array<double, 3> values = {};
        std::ranges::transform(operands, values.begin(), [&](Id id) { return *known(id); });
        return constant(compute(op, values), result_type(op));
    }
    if (const std::optional<Id> simpler = simplify(op, operands)) return *simpler;
    if (op == Op::divide && known(operands[1]) && is_power_of_two(*known(operands[1]))) {
        return emit(Op::multiply, {operands[0], constant(1 / *known(operands[1]))});
    }
    return append({.op = op, .type = result_type(op)}, operands);
}

Id Builder::append_kernel(Op op, int index, std::span<const Id> operands) {
    // The host runs no kernels, so one with uniform operands counts as varying by row.
    const bool uniform =
        std::ranges::all_of(operands, [&](Id id) { return (*this)[id].is_uniform(); });
    return append(
        {.op = op, .varies = uniform ? with_row : Varies{}, .number = static_cast<double>(index)},
        operands);
}

Id Builder::noise(const Noise& noise, std::span<const Id> operands) {
    const auto [entry, is_new] = noise_numbers_.try_emplace(noise, noise_numbers_.size());
    if (is_new) program_.noises.push_back(noise);
    return append_kernel(Op::noise, entry->second, operands);
}

int Builder::table(const std::vector<float>& entries) {
    return place_in(program_.tables, entries);
}

Id Builder::load(int table, Id position, Id step, Id addend) {
    return append_kernel(Op::load, table, std::array{position, step, addend});
}

int Builder::store(Id value) {
    const Instruction& given = (*this)[value];
    const auto reads = [&](int index, Op leaf) { return (*this)[given.slots[index]].op == leaf; };
    const bool is_plane = given.op == Op::fetch && reads(0, Op::column) && reads(1, Op::row) &&
                          (reads(2, Op::slice) || program_.grid.dimensions == 2);
    const auto plane = static_cast<int>(is_plane ? given.number : 0);
    if (is_plane && program_.planes[plane].filter.is_local()) return plane;
    return add_plane({.value = value});
}

int Builder::filter(const Filter& filter, int input, int part) {
    return add_plane({filter, input, part});
}

int Builder::add_plane(const PlaneSource& source) {
    if (program_.planes.size() < most_planes) return place_in(program_.planes, source);
    throw Error(fmt::format("the preset's filters need more than {} planes", most_planes));
}

Id Builder::fetch(int plane, Id column, Id row, Id slice) {
    return append_kernel(Op::fetch, plane, std::array{column, row, slice});
}

std::optional<double> Builder::known(Id id) const {
    if ((*this)[id].op != Op::constant) return std::nullopt;
    return (*this)[id].number;
}

const Site* Builder::blame(const Site* site) {
    site_is_stored_ = false;
    return std::exchange(site_, site);
}

/// Only identities that hold for every operand, infinities and NaN too, up to the sign of a zero.
std::optional<Id> Builder::simplify(Op op, std::span<const Id> operands) const {
    const auto is = [&](int index, double value) { return known(operands[index]) == value; };
    const bool sum = op == Op::add || op == Op::wide_add;
    const bool product = op == Op::multiply || op == Op::wide_multiply;
    const bool quotient = op == Op::divide || op == Op::wide_divide;

    if ((sum || op == Op::subtract) && is(1, 0)) return operands[0];
    if ((product || quotient || op == Op::pow) && is(1, 1)) return operands[0];
    if ((sum && is(0, 0)) || (product && is(0, 1))) return operands[1];
    if (op == Op::select && known(operands[0])) return operands[is(0, 0) ? 2 : 1];
    if (op == Op::select && operands[1] == operands[2]) return operands[1];
    if (op == Op::narrow && (*this)[operands[0]].op == Op::widen) {
        return (*this)[operands[0]].slots[0];
    }
    return std::nullopt;
}

Id Builder::append(Instruction instruction, std::span<const Id> operands) {
    instruction.arity = static_cast<std::uint8_t>(operands.size());
    std::ranges::copy(operands, instruction.slots.begin());
    for (const Id operand : operands) instruction.varies |= (*this)[operand].varies;

    if (is_full()) throw too_many_operations();
    const auto [entry, is_new] = existing_.try_emplace(instruction, static_cast<Id>(size()));
    if (is_new) {
        if (!std::exchange(site_is_stored_, true)) {
            program_.sites.push_back(site_ != nullptr ? *site_ : Site{});
        }
        instruction.site = static_cast<std::uint32_t>(program_.sites.size() - 1);
        program_.code.push_back(instruction);
    }
    return entry->second;
}

}  // namespace texkiln::ir
