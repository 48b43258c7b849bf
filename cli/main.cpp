// Parses the command line, runs a subcommand, and turns failures into messages and exit statuses.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "cli/commands.h"
#include "cli/messages.h"
#include "core/base/text.h"
#include "core/image/writer.h"

namespace texkiln::cli {
namespace {

constexpr std::string_view examples = R"(Examples:
  texkiln list                                   see the built-in presets
  texkiln render marble                          write marble_albedo.png and its other maps
  texkiln render clouds -o sky.exr --size 4096   another format and size
  texkiln lut asin                               write the 1x512 asin gradient
  texkiln show marble > mine.json                start a preset of your own
  texkiln nodes perlin                           look up a node
  texkiln render --help                          the options of a subcommand)";

/// Registers one option with CLI11.
struct Registrar {
    CLI::App& app;
    const Option& option;

    CLI::Option* operator()(bool* flag) const {
        return app.add_flag(option.names, *flag, option.help);
    }

    CLI::Option* operator()(std::optional<Argument>* value) const {
        const auto store = [value, name = option.long_name()](const std::string& text) {
            value->emplace(name, text);
        };
        return app.add_option_function<std::string>(option.names, store, option.help);
    }

    CLI::Option* operator()(std::vector<Argument>* values) const {
        const auto store = [values, name = option.long_name()](const CLI::results_t& texts) {
            for (const std::string& text : texts) values->emplace_back(name, text);
            return true;
        };
        return app.add_option(option.names, store, option.help)->take_all();
    }

    template <class Positional>
    CLI::Option* operator()(Positional* value) const {
        return app.add_option(option.names, *value, option.help);
    }
};

void add_options(CLI::App& sub, const Command::Description& description) {
    for (const Option& option : description.options) {
        std::visit(Registrar{sub, option}, option.target)
            ->type_name(option.form)
            ->required(option.required);
    }
    sub.footer("Examples:\n" + description.examples);
}

void add_command(CLI::App& app, Command& command) {
    Command::Description description = command.describe();
    CLI::App& sub = *app.add_subcommand(description.name, description.summary);
    // The options of all subcommands would take as long to add as a small render does.
    sub.preparse_callback([&sub, description = std::move(description)](std::size_t) {
        add_options(sub, description);
    });
    sub.callback([&command] { command.run(); });
}

/// CLI11 says that an argument is unexpected, but not what may have been meant.
std::string hint_for(const CLI::App& app) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    const CLI::App& scope = chosen.empty() ? app : *chosen.front();
    std::vector<std::string> known;
    for (const CLI::App* sub : scope.get_subcommands({})) known.push_back(sub->get_name());
    for (const CLI::Option* option : scope.get_options()) known.push_back(option->get_name());
    for (const std::string& extra : app.remaining(true)) {
        std::string hint = did_you_mean(extra.substr(0, extra.find('=')),
                                        std::vector<std::string_view>(known.begin(), known.end()));
        if (!hint.empty()) return hint;
    }
    return fmt::format("see 'texkiln {}--help'", chosen.empty() ? "" : scope.get_name() + " ");
}

void end_on_signal(int signal) {
    image::remove_unfinished_files();
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// For an exception on a library's own thread, as when oneTBB cannot start another.
[[noreturn]] void end_at_once() {
    image::remove_unfinished_files();
    std::fputs("texkiln: error: a thread failed, most likely for lack of memory\n", stderr);
    std::_Exit(failed);
}

void handle_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, end_on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    // These become failed writes, which are reported.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

Status run(int argc, char** argv) {
    CLI::App app(std::string(program_summary), "texkiln");
    app.set_version_flag("--version", fmt::format("texkiln {}", program_version()));
    app.require_subcommand(0, 1);
    const auto commands = all_commands();
    for (const auto& command : commands) add_command(app, *command);
    app.footer(std::string(examples));

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& success) {
        app.exit(success);
        return done;
    } catch (const CLI::ParseError& error) {
        report(Error(error.what(), hint_for(app)));
        return bad_command_line;
    }
    if (!app.get_subcommands().empty()) return done;
    std::fputs(app.help().c_str(), stderr);
    return bad_command_line;
}

Status run_and_report(int argc, char** argv) {
    try {
        const Status status = run(argc, argv);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        return report(
            Error(fmt::format("cannot write to standard output: {}", std::strerror(errno))));
    } catch (const Error& error) {
        return report(error);
    } catch (const std::bad_alloc&) {
        std::fputs("texkiln: error: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "texkiln: error: %s\n", error.what());
    }
    return failed;
}

}  // namespace
}  // namespace texkiln::cli

int main(int argc, char** argv) {
    using namespace texkiln::cli;
    handle_signals();
    std::set_terminate(end_at_once);
    const Status status = run_and_report(argc, argv);
    // All files are closed. The libraries' own winding down would only take time.
    std::fflush(stdout);
    std::_Exit(status);
}
