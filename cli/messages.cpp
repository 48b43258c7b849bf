#include "cli/messages.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "core/gpu/device.h"

namespace texkiln::cli {
namespace {

std::string_view environment(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

void paint(std::string& text, std::size_t at, std::size_t length, const std::string& style) {
    text.insert(at + length, "\033[0m").insert(at, "\033[" + style + "m");
}

}  // namespace

bool on_terminal() {
    return isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb";
}

void print(const Diagnostic& diagnostic) {
    std::string text = diagnostic.to_string();
    if (on_terminal() && environment("NO_COLOR").empty()) {
        if (!diagnostic.hint.empty()) paint(text, text.rfind("\nhint:") + 1, 5, "1;36");
        paint(text, text.find(": error:") + 2, 6, "1;31");
    }
    std::fputs(text.c_str(), stderr);
}

Status report(const Error& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) print(diagnostic);
    if (dynamic_cast<const gpu::Unavailable*>(&error) != nullptr) return no_gpu;
    const auto& source = error.diagnostics().front().where.source;
    return source && source->is_argument ? bad_command_line : failed;
}

}  // namespace texkiln::cli
