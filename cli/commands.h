// The subcommands. Each is described as plain data, so that only main.cpp compiles CLI11.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/argument.h"

namespace texkiln::cli {

struct Option {
    /// A flag, an option given once or many times, or one or many positional arguments.
    using Target = std::variant<bool*, std::optional<Argument>*, std::vector<Argument>*,
                                std::string*, std::vector<std::string>*>;

    std::string names;  ///< "-o,--out", or "PRESET" for a positional argument.
    std::string form;   ///< What its value looks like: "N|WxH".
    std::string help;
    Target target;
    bool required = false;
};

class Command {
public:
    struct Description {
        std::string name;
        std::string summary;
        std::vector<Option> options;  ///< They point at the command's own members.
        std::string examples;
    };

    virtual ~Command() = default;
    virtual Description describe() = 0;

    /// Throws an Error if it fails.
    virtual void run() = 0;
};

std::unique_ptr<Command> render_command();
std::unique_ptr<Command> lut_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> analyze_command();
std::unique_ptr<Command> preview_command();
std::unique_ptr<Command> list_command();
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> nodes_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> devices_command();
std::unique_ptr<Command> bench_command();

}  // namespace texkiln::cli
