// The subcommands. Each is described as plain data, so that only main.cpp compiles CLI11.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/option.h"

namespace texkiln::cli {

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
std::unique_ptr<Command> batch_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> analyze_command();
std::unique_ptr<Command> preview_command();
std::unique_ptr<Command> list_command();
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> nodes_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> devices_command();
std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> schema_command();
std::unique_ptr<Command> completions_command();
std::unique_ptr<Command> manpage_command();

/// In the order that help lists them.
std::vector<std::unique_ptr<Command>> all_commands();

constexpr std::string_view program_summary = "Bakes procedural textures from JSON noise graphs";
std::string_view program_version();

}  // namespace texkiln::cli
