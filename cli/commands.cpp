#include "cli/commands.h"

namespace texkiln::cli {

std::vector<std::unique_ptr<Command>> all_commands() {
    std::vector<std::unique_ptr<Command>> commands;
    for (const auto make :
         {render_command, lut_command, batch_command, check_command, analyze_command,
          preview_command, list_command, show_command, nodes_command, schema_command,
          export_command, devices_command, bench_command, completions_command, manpage_command}) {
        commands.push_back(make());
    }
    return commands;
}

std::string_view program_version() {
    return TEXKILN_VERSION;
}

}  // namespace texkiln::cli
