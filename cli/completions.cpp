// texkiln completions
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "core/base/text.h"
#include "core/image/format.h"
#include "core/nodes/catalogue.h"
#include "core/preset/library.h"

namespace texkiln::cli {
namespace {

using Commands = std::vector<Command::Description>;

/// What to offer for an option's value.
struct Offer {
    std::string words;
    bool files = false;
};

/// Goes by the value's form, in which a word in lower case stands for itself.
Offer offer_for(const Option& option) {
    const std::string& form =
        option.is_positional() && option.form.empty() ? option.names : option.form;
    std::vector<std::string_view> words;
    if (form.starts_with("PRESET")) words = names_of(preset::built_in_presets());
    if (form == "TYPE") words = names_of(nodes::catalogue());
    for (const image::Format& format : image::formats()) {
        if (form == "EXT") std::ranges::copy(format.extensions, std::back_inserter(words));
    }
    for (std::string_view rest = form; !rest.empty();) {
        const std::string_view word = rest.substr(0, rest.find('|'));
        if (word == lower_case(word)) words.push_back(word);
        rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    std::erase(words, "");
    const bool files =
        std::ranges::any_of(std::array{"PRESET", "MANIFEST", "PATH", "FILE", "DIR", "PICTURE"},
                            [&](const char* name) { return form.starts_with(name); });
    return {fmt::to_string(fmt::join(words, " ")), files};
}

bool is_flag(const Option& option) {
    return std::holds_alternative<bool*>(option.target);
}

std::string with_commas_as(char separator, std::string names) {
    std::ranges::replace(names, ',', separator);
    return names;
}

constexpr std::string_view bash_script = R"(# bash completion for texkiln
_texkiln() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} words= files=
    # bash splits "--option=value" into three words.
    [[ $typed == = ]] && typed=
    [[ $before == = ]] && before=${{COMP_WORDS[COMP_CWORD - 2]}}
    ((COMP_CWORD == 1)) && words='{} --help --version' || case ${{COMP_WORDS[1]}} in
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" ${{files:+-f}} -- "$typed")
}}
complete -o filenames -F _texkiln texkiln
)";

void print_bash(const Commands& commands) {
    std::string cases;
    for (const Command::Description& command : commands) {
        std::string names = "--help";
        std::string positional;
        cases += fmt::format("        {}) case $before in\n", command.name);
        for (const Option& option : command.options) {
            const Offer offer = offer_for(option);
            const std::string action =
                fmt::format("words='{}'{}", offer.words, offer.files ? " files=1" : "");
            if (option.is_positional()) {
                positional = " || " + action;
                continue;
            }
            names += " " + with_commas_as(' ', option.names);
            if (is_flag(option)) continue;
            cases +=
                fmt::format("            {}) {} ;;\n", with_commas_as('|', option.names), action);
        }
        cases +=
            fmt::format("            *) [[ $typed == -* ]] && words='{}'{} ;;\n        esac ;;\n",
                        names, positional);
    }
    fmt::print(bash_script, fmt::join(names_of(commands), " "), cases);
}

/// For use inside single quotes, and inside the brackets of a specification for _arguments.
std::string for_zsh(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c == '[' || c == ']' || c == ':' || c == '\\') result += '\\';
        result += c == '\'' ? R"('\'')" : std::string(1, c == '\n' ? ' ' : c);
    }
    return result;
}

std::string zsh_specification(const Option& option) {
    const Offer offer = offer_for(option);
    const std::string action = !offer.files ? (offer.words.empty() ? " " : "(" + offer.words + ")")
                               : offer.words.empty()
                                   ? "_files"
                                   : fmt::format("{{compadd {}; _files}}", offer.words);
    const bool repeats = std::holds_alternative<std::vector<Argument>*>(option.target) ||
                         std::holds_alternative<std::vector<std::string>*>(option.target);
    if (option.is_positional()) {
        return fmt::format("'{}:{}:{}'", repeats ? "*" : "", for_zsh(option.help), action);
    }
    return fmt::format("{}{}'[{}]{}'", repeats ? "'*'" : "",
                       option.names == option.long_name() ? option.names : "{" + option.names + "}",
                       for_zsh(option.help),
                       is_flag(option) ? "" : fmt::format(":{}:{}", for_zsh(option.form), action));
}

constexpr std::string_view zsh_script = R"(#compdef texkiln
if ((CURRENT == 2)); then
    local -a subcommands=(
{}    )
    _describe subcommand subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)";

void print_zsh(const Commands& commands) {
    std::string summaries;
    std::string cases;
    for (const Command::Description& command : commands) {
        summaries += fmt::format("        '{}:{}'\n", command.name, for_zsh(command.summary));
        cases += fmt::format("    {}) _arguments '--help[Show the options]'", command.name);
        for (const Option& option : command.options)
            cases += " \\\n        " + zsh_specification(option);
        cases += " ;;\n";
    }
    fmt::print(zsh_script, summaries, cases);
}

class Completions final : public Command {
public:
    Description describe() override {
        return {"completions",
                "Print a script that completes texkiln's arguments",
                {{"SHELL", "bash|zsh", "The shell that it is for", &shell_, true}},
                "  source <(texkiln completions bash)"};
    }

    void run() override {
        const auto commands = all_commands();
        Commands described;
        for (const auto& command : commands) described.push_back(command->describe());
        if (shell_ == "bash") return print_bash(described);
        if (shell_ == "zsh") return print_zsh(described);
        throw Error(Argument("completions", shell_).where, "expected bash or zsh");
    }

private:
    std::string shell_;
};

}  // namespace

std::unique_ptr<Command> completions_command() {
    return std::make_unique<Completions>();
}

}  // namespace texkiln::cli
