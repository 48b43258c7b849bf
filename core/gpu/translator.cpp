#include "core/gpu/translator.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/gpu/noise_function.h"
#include "core/gpu/shader_lanes.h"
#include "core/ir/pointwise.h"
#include "core/kernels/bilinear.h"

namespace texkiln::gpu {
namespace {

using ir::Op;

/// The operations that are long enough to be worth a function.
std::string_view function_stem(Op op) {
    constexpr std::array names = {"sin",           "cos",        "asin",      "atan2",     "exp2",
                                  "log2",          "pow",        "to_srgb",   "to_linear", "snoise",
                                  "geometric_sum", "hash_float", "hash_word", "hash_pair"};
    static_assert(names.size() == static_cast<int>(Op::unit) - static_cast<int>(Op::sin));
    return op >= Op::sin && op < Op::unit ? names[static_cast<int>(op) - static_cast<int>(Op::sin)]
                                          : "";
}

std::string call_pattern(std::string_view function, std::string_view leading,
                         std::size_t operands) {
    return fmt::format("{}({}{})", function, leading, fmt::join(std::vector(operands, '$'), ", "));
}

Scalar scalar_of(const ir::Instruction& instruction) {
    return instruction.type == ir::Type::word ? Scalar::word : Scalar::real;
}

}  // namespace

std::vector<float> all_entries(const ir::Program& program) {
    std::vector<float> entries;
    for (const std::vector<float>& table : program.tables)
        entries.insert(entries.end(), table.begin(), table.end());
    return entries;
}

std::vector<ir::Id> shader_operands(const ir::Program& program,
                                    const ir::Instruction& instruction) {
    if (instruction.op == Op::noise) return program.sampled_operands(instruction);
    return {instruction.operands().begin(), instruction.operands().end()};
}

Translator::Translator(const ir::Program& program, const Dialect& dialect, std::string prefix)
    : program_(program), dialect_(dialect), prefix_(std::move(prefix)), table_(program) {}

void Translator::begin(Outside outside, std::string opaque_one) {
    outside_ = std::move(outside);
    opaque_one_ = std::move(opaque_one);
    terms_.clear();
}

void Translator::translate(ir::Id id) {
    const ir::Instruction& instruction = program_.code[id];
    const Term term = instruction.op == Op::noise   ? noise(id)
                      : instruction.op == Op::load  ? load(instruction)
                      : instruction.op == Op::fetch ? fetch(instruction)
                                                    : pointwise(instruction);
    terms_[id] = Listing::current().keep(term);
}

Term Translator::value(ir::Id id) {
    if (const auto found = terms_.find(id); found != terms_.end()) return found->second;
    return terms_[id] = program_.code[id].is_uniform() ? uniform(id) : outside_(id);
}

Term Translator::uniform(ir::Id id) {
    const ir::Instruction& instruction = program_.code[id];
    const bool is_word = instruction.type == ir::Type::word;
    if (instruction.op == Op::constant) {
        return is_word ? Word(static_cast<std::uint32_t>(instruction.number)).term
                       : Float(static_cast<float>(instruction.number)).term;
    }
    const auto word = named<Word>(fmt::format("{}[{}].x", table_name(), table_.add(id)));
    return is_word ? word.term : from_bits(word).term;
}

Term Translator::pointwise(const ir::Instruction& instruction) {
    std::vector<Term> operands;
    for (const ir::Id operand : instruction.operands()) operands.push_back(value(operand));
    if (!function_stem(instruction.op).empty()) {
        const std::string pattern =
            call_pattern(pointwise_function(instruction.op), "", operands.size());
        return Listing::current().define(scalar_of(instruction), pattern, operands);
    }
    return ir::with_formula<ShaderLanes>(instruction.op, [&](auto formula) {
        return ir::apply(formula, [&]<class T>(T, int i) { return T(operands[i]); }).term;
    });
}

std::string Translator::pointwise_function(Op op) {
    std::string& name = function_names_[{static_cast<int>(op)}];
    if (!name.empty()) return name;
    name = fmt::format("{}{}", prefix_, function_stem(op));
    functions_ += ir::with_formula<ShaderLanes>(op, [&]<class Formula>(Formula formula) {
        Listing listing(dialect_);
        std::vector<std::string> parameters(ir::Signature<Formula>::arity);
        const auto result = ir::apply(formula, [&]<class T>(T, int i) {
            const std::string parameter(1, "abc"[i]);
            parameters[i] = fmt::format("{} {}", name_of(T::type), parameter);
            return named<T>(parameter);
        });
        listing.statement("return $;", {listing.keep(result.term)});
        return fmt::format("{} {}({}) {{\n{}}}\n\n", name_of(result.type), name,
                           fmt::join(parameters, ", "), listing.print());
    });
    return name;
}

Term Translator::load(const ir::Instruction& instruction) {
    std::size_t first = 0;
    for (int i = 0; i < instruction.number; ++i) first += program_.tables[i].size();
    const auto fetch = [&](Float index) {
        return Float(Listing::current().define(
            Scalar::real, fmt::format("{}[{} + int($)]", entries_name(), first), {index.term}));
    };
    const auto last = static_cast<float>(program_.table_of(instruction).size() - 1);
    const auto operand = [&](int i) { return Float(value(instruction.slots[i])); };
    return (kernels::look_up(operand(0) + operand(1), last, fetch) + operand(2)).term;
}

Term Translator::fetch(const ir::Instruction& instruction) {
    const auto plane = static_cast<int>(instruction.number);
    const std::string sampler = fmt::format("{}plane{}", prefix_, plane);
    if (std::ranges::count(planes_, plane) == 0) {
        functions_ += fmt::format("layout(binding = {}) uniform sampler2DArray {};\n\n",
                                  planes_.size(), sampler);
        planes_.push_back(plane);
    }
    const ir::Box& box = program_.planes[plane].box;
    const auto on_axis = [&](int axis) {
        return kernels::straddle(Float(value(instruction.slots[axis])), box.first[axis],
                                 box.size[axis], program_.grid.wraps);
    };
    const Float slice = on_axis(2).before;
    const auto texel = [&](Float column, Float row) {
        return Float(Listing::current().define(
            Scalar::real, fmt::format("texelFetch({}, ivec3($, $, $), 0).x", sampler),
            {column.term, row.term, slice.term}));
    };
    const auto x = on_axis(0);
    const auto y = on_axis(1);
    const auto is = [&](int operand, Op leaf) {
        return program_.code[instruction.slots[operand]].op == leaf;
    };
    return (is(0, Op::column) && is(1, Op::row) ? texel(x.before, y.before)
                                                : kernels::bilinear(x, y, texel))
        .term;
}

Term Translator::noise(ir::Id id) {
    const ir::Noise& noise = program_.noise_of(program_.code[id]);
    const kernels::NoiseKind& kind = noise.kind;
    std::string& name = function_names_[{
        static_cast<int>(kind.basis), kind.dimensions, static_cast<int>(kind.feature),
        static_cast<int>(kind.metric), static_cast<int>(noise.fractal), noise.is_signed,
        OctaveLayout(noise).wraps}];
    if (name.empty()) {
        constexpr std::array stems = {"value", "perlin", "value_gradient", "simplex", "worley"};
        name = fmt::format("{}{}{}d_{}", prefix_, stems[static_cast<int>(kind.basis)],
                           kind.dimensions, function_names_.size());
        functions_ += noise_function(noise, dialect_, name, table_name());
    }

    std::vector<Term> operands;
    for (const ir::Id operand : program_.sampled_operands(program_.code[id])) {
        operands.push_back(value(operand));
    }
    const bool opaque = !opaque_one_.empty() && noise.octaves > 1;
    const std::string leading =
        fmt::format("{}, {}{}, ", table_.add(id), noise.octaves, opaque ? " * " + opaque_one_ : "");
    return Listing::current().define(Scalar::real, call_pattern(name, leading, operands.size()),
                                     operands);
}

}  // namespace texkiln::gpu
