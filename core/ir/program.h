// A straight-line program of scalars in SSA form, which computes one texel.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/ir/filter.h"
#include "core/ir/op.h"
#include "core/kernels/noise_kind.h"

namespace texkiln::ir {

/// An instruction's index, which also names its value.
using Id = std::uint32_t;

/// What a value varies with, as a set of bits. A value with none is known at compile time.
enum Varies : std::uint8_t {
    with_column = 1,
    with_row = 2,
    with_moment = 4,
    with_texel = with_column | with_row,
};

/// Everything that is the same for all texels of one slice. A program serves any moment.
struct Moment {
    std::uint32_t seed = 0;
    std::array<double, 3> origin = {};
    float frame = 0;
    float slice = 0;
    std::shared_ptr<const Planes> planes;  ///< Those that the program reads, for this frame.

    bool operator==(const Moment&) const = default;
};

/// The settings of a sum of octaves.
struct Noise {
    kernels::NoiseKind kind;
    kernels::Fractal fractal = kernels::Fractal::fbm;
    bool is_signed = false;
    int first_octave = 0;
    int octaves = 1;
    double lacunarity = 2;
    double gain = 0.5;
    std::array<double, kernels::max_dimensions> frequency = {};
    std::array<double, kernels::max_dimensions> period = {};  ///< 0 is none.

    // NOLINTNEXTLINE(modernize-use-nullptr): Clang 14 takes the implied 0 for a pointer.
    auto operator<=>(const Noise&) const = default;
};

/// Where a noise instruction keeps its operands. Its position on an axis is base plus offset.
struct NoiseOperands {
    static constexpr int seed = 0;
    static constexpr int jitter = 1;
    static constexpr int offset(int axis) { return 2 + 2 * axis; }
    static constexpr int base(int axis) { return 3 + 2 * axis; }
    static constexpr int count(int dimensions) { return offset(dimensions); }
};

struct Instruction {
    Op op = Op::constant;
    Type type = Type::real;
    std::uint8_t varies = 0;
    std::uint8_t arity = 0;
    std::uint32_t site = 0;  ///< Indexes the program's sites.
    std::array<Id, NoiseOperands::count(kernels::max_dimensions)> slots = {};
    double number = 0;

    std::span<const Id> operands() const { return {slots.data(), arity}; }

    /// Whether the host computes it, once for each moment.
    bool is_uniform() const { return (varies & with_texel) == 0; }
};

/// The part of a preset that an instruction came from.
struct Site {
    Span span;
    std::shared_ptr<const std::string> owner;  ///< For messages: "node 'swirl'".
};

struct Pass;

struct Program {
    std::vector<Instruction> code;  ///< Operands come before their users.
    std::vector<Noise> noises;
    std::vector<std::vector<float>> tables;
    std::vector<Site> sites;
    std::vector<Id> results;  ///< All real.

    Grid grid;
    std::vector<PlaneSource> planes;  ///< Each comes after those that it is made from.
    std::vector<Pass> passes;         ///< What makes the planes that the code needs, in order.

    const Noise& noise_of(const Instruction& instruction) const {
        return noises[static_cast<std::size_t>(instruction.number)];
    }

    const std::vector<float>& table_of(const Instruction& load) const {
        return tables[static_cast<std::size_t>(load.number)];
    }

    /// The planes that the code itself reads, ascending.
    std::vector<int> planes_read() const;

    /// For each instruction, whether these values depend on it.
    std::vector<bool> needed_for(std::span<const Id> values) const;

    /// The operands of a noise that a kernel reads: the jitter, and then each axis's offset.
    std::vector<Id> sampled_operands(const Instruction& noise) const;

    /// Whether, of those, only the second offset varies by row, and it does not vary by column.
    bool lies_in_rows(const Instruction& noise) const;
};

/// Makes some planes: by one filter, or by storing the results of one program.
struct Pass {
    std::vector<int> reads;
    std::vector<int> makes;
    Program program;  ///< It has no passes of its own.
};

}  // namespace texkiln::ir
