// Prints a program as functions for an engine's own shaders.
#pragma once

#include <string>
#include <vector>

#include "core/ir/program.h"

namespace texkiln::gpu {

enum class Language { glsl, hlsl };

struct ExportedArgument {
    std::string name;  ///< Any text; it is made into an identifier.
    int size;
    std::vector<float> fallback;  ///< Empty for those that every call must give.
    std::string remark;
};

struct ExportedFunction {
    std::string name;
    int first_result;
    int size;
    std::string remark;
};

struct Exported {
    std::string name;
    std::vector<std::string> remarks;  ///< Lines of the opening comment.
    /// Their parts, in order, are the program's arguments, which are its only leaves.
    std::vector<ExportedArgument> arguments;
    std::vector<ExportedFunction> functions;
    ir::Program program;
};

std::string print_shader(const Exported& exported, Language language);

}  // namespace texkiln::gpu
