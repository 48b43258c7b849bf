// Translates instructions into a shader's statements, and gathers the functions that they call.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "core/gpu/listing.h"
#include "core/gpu/uniform_table.h"
#include "core/ir/program.h"

namespace texkiln::gpu {

class Translator {
public:
    /// Spells a value that the translator cannot: a leaf, or one that was not translated here.
    using Outside = std::function<Term(ir::Id)>;

    /// Every name that it defines starts with `prefix`. The program must outlive it.
    Translator(const ir::Program& program, const Dialect& dialect, std::string prefix);

    /// Starts a function body in the current listing. With `opaque_one`, the name of an int that
    /// holds 1, no driver can unroll the loops over octaves.
    void begin(Outside outside, std::string opaque_one = {});

    /// Records one instruction that has operands and varies from texel to texel.
    void translate(ir::Id id);

    Term value(ir::Id id);

    const std::string& functions() const { return functions_; }
    const UniformTable& table() const { return table_; }
    std::string table_name() const { return prefix_ + "table"; }
    std::string entries_name() const { return prefix_ + "entries"; }

    /// The planes that it has read, in the order of their texture units.
    const std::vector<int>& planes() const { return planes_; }

private:
    Term pointwise(const ir::Instruction& instruction);
    Term load(const ir::Instruction& instruction);
    Term fetch(const ir::Instruction& instruction);
    Term noise(ir::Id id);
    std::string pointwise_function(ir::Op op);
    Term uniform(ir::Id id);

    const ir::Program& program_;
    const Dialect& dialect_;
    std::string prefix_;
    Outside outside_;
    std::string opaque_one_;
    std::map<ir::Id, Term> terms_;
    std::map<std::vector<int>, std::string> function_names_;  ///< By all that shapes their text.
    std::string functions_;
    UniformTable table_;
    std::vector<int> planes_;
};

/// All of the program's look-up tables, end to end, as shaders index them.
std::vector<float> all_entries(const ir::Program& program);

/// The operands of an instruction that a shader reads. The host takes care of the others.
std::vector<ir::Id> shader_operands(const ir::Program& program, const ir::Instruction& instruction);

}  // namespace texkiln::gpu
