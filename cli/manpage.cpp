// texkiln manpage
#include <fmt/format.h>

#include "cli/commands.h"

namespace texkiln::cli {
namespace {

constexpr std::string_view opening = R"(.SH SYNOPSIS
.B texkiln
.I SUBCOMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
A preset is a JSON file of noise, pattern and filter nodes.
.B texkiln
bakes its outputs to images, volumes and animations, with no display.
Defaults are shown in square brackets.
.SH SUBCOMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
A bad preset, or an output or a job that failed.
.TP
.B 2
A bad command line.
.TP
.B 3
No usable GPU.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If it is set and not empty, messages have no colour.
.SH FILES
.TP
.I .texkiln\-ledger
Kept by
.B batch
in each output folder, to tell what is up to date.
.SH SEE ALSO
The manual, in
.I share/doc/texkiln
under the installation's prefix.
)";

/// Text that roff prints as it stands.
std::string literal(std::string_view text) {
    std::string result = "\\&";
    for (const char c : text) {
        switch (c) {
            case '\\': result += "\\e"; break;
            case '-': result += "\\-"; break;
            case '\'': result += "\\(aq"; break;
            case '\n': result += "\n\\&"; break;
            default: result += c;
        }
    }
    return result;
}

void print_section(const Command::Description& command) {
    fmt::print(".SS {}\n{}.\n", command.name, literal(command.summary));
    for (const Option& option : command.options) {
        fmt::print(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", literal(option.names), literal(option.form),
                   literal(option.help));
    }
    fmt::print(".PP\n.EX\n{}\n.EE\n", literal(command.examples));
}

class Manpage final : public Command {
public:
    Description describe() override {
        return {"manpage", "Print the manual page", {}, "  texkiln manpage | man -l -"};
    }

    void run() override {
        fmt::print(".TH TEXKILN 1 \"\" \"texkiln {}\"\n.SH NAME\ntexkiln \\- {}\n{}",
                   program_version(), program_summary, opening);
        for (const auto& command : all_commands()) print_section(command->describe());
        fmt::print("{}", closing);
    }
};

}  // namespace

std::unique_ptr<Command> manpage_command() {
    return std::make_unique<Manpage>();
}

}  // namespace texkiln::cli
