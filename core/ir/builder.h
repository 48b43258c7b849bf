// Builds a program, folding constants and sharing equal subexpressions as it goes.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>

#include "core/ir/program.h"

namespace texkiln::ir {

/// Whether dividing by `x` is exactly multiplying by a float.
bool is_power_of_two(double x);

constexpr std::size_t most_instructions = 100000;  ///< For one sample.
constexpr std::size_t most_planes = 500;

/// The refusal of a graph that is too much work to build.
Error too_many_operations();

class Builder {
public:
    /// It takes `copies` times most_instructions, and throws an Error at the next.
    Builder(const Grid& grid, int copies);

    Id constant(double value, Type type = Type::real);

    /// An operation without operands. `number` is as its Op describes.
    Id leaf(Op op, double number = 0);

    /// A pointwise or wide operation.
    Id emit(Op op, std::span<const Id> operands);
    Id emit(Op op, std::initializer_list<Id> operands) { return emit(op, std::span(operands)); }

    /// `operands` are laid out as NoiseOperands says.
    Id noise(const Noise& noise, std::span<const Id> operands);

    /// The number of a table, which must not be empty or hold a -0.
    int table(const std::vector<float>& entries);

    /// `addend` plus the entry that `position + step` lies in, or the nearest end. The sums are
    /// part of it because a sum of look-ups then takes one pass each.
    Id load(int table, Id position, Id step, Id addend);

    /// The number of a plane that holds `value` at every texel.
    int store(Id value);

    /// The number of the plane that a filter makes of the plane `input`.
    int filter(const Filter& filter, int input = PlaneSource::no_input, int part = 0);

    /// A plane's value between texels of a whole `slice`. Beyond its box it wraps if the grid does,
    /// and otherwise its border continues.
    Id fetch(int plane, Id column, Id row, Id slice);

    const Instruction& operator[](Id id) const { return program_.code[id]; }

    /// The value, if it is known at compile time.
    std::optional<double> known(Id id) const;

    std::size_t size() const { return program_.code.size(); }
    bool is_full() const { return size() == capacity_; }

    /// Later instructions are blamed on `site`, which must outlive the builder or the next call.
    /// Returns the site that it replaces.
    const Site* blame(const Site* site);

    /// All that has been built, needed or not, for `cut_program`.
    const Program& whole() const { return program_; }

private:
    struct SameValue {
        std::size_t operator()(const Instruction& instruction) const;
        bool operator()(const Instruction& a, const Instruction& b) const;
    };

    std::optional<Id> simplify(Op op, std::span<const Id> operands) const;
    Id append_kernel(Op op, int index, std::span<const Id> operands);
    int add_plane(const PlaneSource& source);
    Id append(Instruction instruction, std::span<const Id> operands);

    Program program_;
    std::size_t capacity_;
    std::map<Noise, int> noise_numbers_;
    std::unordered_map<Instruction, Id, SameValue, SameValue> existing_;
    const Site* site_ = nullptr;
    bool site_is_stored_ = true;
};

}  // namespace texkiln::ir
