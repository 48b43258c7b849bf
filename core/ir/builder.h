// Builds a program, folding constants and sharing equal subexpressions as it goes.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <unordered_map>

#include "core/ir/program.h"

namespace texkiln::ir {

/// Whether dividing by `x` is exactly multiplying by a float.
bool is_power_of_two(double x);

class Builder {
public:
    Builder();

    Id constant(double value, Type type = Type::real);

    /// An operation without operands. `number` is as its Op describes.
    Id leaf(Op op, double number = 0);

    /// A pointwise or wide operation.
    Id emit(Op op, std::span<const Id> operands);
    Id emit(Op op, std::initializer_list<Id> operands) { return emit(op, std::span(operands)); }

    /// `operands` are laid out as NoiseOperands says.
    Id noise(const Noise& noise, std::span<const Id> operands);

    /// `addend` plus the entry that `position + step` lies in, or the nearest end. The table must
    /// not be empty or hold a -0. The sums are part of it because a sum of look-ups then takes one
    /// pass each.
    Id load(const std::vector<float>& table, Id position, Id step, Id addend);

    const Instruction& operator[](Id id) const { return program_.code[id]; }

    /// The value, if it is known at compile time.
    std::optional<double> known(Id id) const;

    std::size_t size() const { return program_.code.size(); }

    /// Later instructions are blamed on `site`, which must outlive the builder or the next call.
    /// Returns the site that it replaces.
    const Site* blame(const Site* site);

    /// The program that computes `results`, without the instructions that they do not need.
    Program finish(std::span<const Id> results) const;

private:
    struct SameValue {
        std::size_t operator()(const Instruction& instruction) const;
        bool operator()(const Instruction& a, const Instruction& b) const;
    };

    std::optional<Id> simplify(Op op, std::span<const Id> operands) const;
    template <class Item>
    Id append_kernel(Op op, std::vector<Item>& list, const Item& item,
                     std::span<const Id> operands);
    Id append(Instruction instruction, std::span<const Id> operands);

    Program program_;
    std::unordered_map<Instruction, Id, SameValue, SameValue> existing_;
    const Site* site_ = nullptr;
    bool site_is_stored_ = true;
};

}  // namespace texkiln::ir
