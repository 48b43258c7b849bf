// texkiln list
#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/json_output.h"
#include "core/preset/library.h"
#include "core/preset/preset.h"

namespace texkiln::cli {
namespace {

class List final : public Command {
public:
    Description describe() override {
        return {"list",
                "List the built-in presets",
                {{"--json", "", "Print an array of objects, with params and outputs", &json_}},
                "  texkiln list --json"};
    }

    void run() override {
        if (json_) return fmt::print("{}", built_in_presets_as_json());
        for (const preset::BuiltIn& built_in : preset::built_in_presets()) {
            fmt::print("{:<18}{}\n", built_in.name,
                       preset::read_preset(built_in.source()).description);
        }
    }

private:
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> list_command() {
    return std::make_unique<List>();
}

}  // namespace texkiln::cli
