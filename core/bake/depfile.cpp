#include "core/bake/depfile.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/image/output_file.h"

namespace texkiln::bake {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view special_in_inputs = " \t#:|";
constexpr std::string_view special_in_outputs = " \t#:%";

std::string escaped(const std::string& name, std::string_view special) {
    if (name.find_first_of(";\r\n") != std::string::npos || name.ends_with('\\') ||
        name.ends_with('&')) {
        throw Error(fmt::format("Make's syntax cannot spell the path {}", in_quotes(name)),
                    "rename it, without a ';', a line break or a final '\\' or '&'");
    }
    std::string text;
    std::size_t backslashes = 0;  // They are ordinary, except before a special character.
    for (const char c : name) {
        if (special.find(c) != special.npos) text.append(backslashes + 1, '\\');
        text.append(c == '$' ? 2 : 1, c);
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return text;
}

std::string name_list(std::span<const fs::path> paths, std::string_view special) {
    std::vector<std::string> names;
    for (const fs::path& path : paths) names.push_back(escaped(path, special));
    // Make takes an '=' in the first word for an assignment, and has no escape for it. "$<" is a
    // word that it expands to nothing, and that Ninja skips.
    const bool assigns = !names.empty() && names[0].find('=') != std::string::npos;
    return fmt::format("{}{}", assigns ? "$< " : "", fmt::join(names, " \\\n  "));
}

Paths outputs_of(const Job& job, const Argument& depfile) {
    if (job.layout.paths.is_stream()) {
        throw Error(depfile.where, "the output is a stream, which no build system can follow");
    }
    Paths outputs;
    job.for_each_file([&](const Target&, const fs::path& path) { outputs.push_back(path); });
    return outputs;
}

void check_is_none_of(const Paths& files, const Argument& depfile) {
    std::error_code ignored;
    const fs::path own = fs::weakly_canonical(fs::absolute(depfile.text), ignored);
    for (const fs::path& file : files) {
        if (file.filename() != own.filename() && !fs::is_symlink(file, ignored)) continue;
        if (fs::weakly_canonical(fs::absolute(file), ignored) != own) continue;
        throw Error(depfile.where, fmt::format("the depfile would replace '{}'", file.string()));
    }
}

}  // namespace

Depfile::Depfile(const Argument& path, const Paths& outputs, const Paths& inputs)
    : path_(path.text) {
    if (path.text.empty()) throw Error(path.where, "the path is empty");
    check_is_none_of(outputs, path);
    check_is_none_of(inputs, path);
    if (outputs.empty()) return;
    // CMake drops a rule without inputs, and Ninja then rebuilds every time. A built-in preset
    // comes from the executable.
    std::error_code ignored;
    const Paths sources =
        inputs.empty() ? Paths{fs::read_symlink("/proc/self/exe", ignored)} : inputs;
    text_ = fmt::format("{}: {}\n", name_list(outputs, special_in_outputs),
                        name_list(sources, special_in_inputs));
    // With a rule of its own, an input that was deleted does not stop Make.
    for (const fs::path& input : sources)
        text_ += name_list({&input, 1}, special_in_outputs) + ":\n";
}

Depfile::Depfile(const Argument& path, const Job& job)
    : Depfile(path, outputs_of(job, path), job.graph.inputs) {}

void Depfile::write() const {
    image::OutputFile file(path_);
    file.write(text_);
    file.finish();
    file.commit();
}

}  // namespace texkiln::bake
