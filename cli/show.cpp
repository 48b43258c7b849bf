// texkiln show
#include <fmt/format.h>

#include "cli/commands.h"
#include "core/preset/library.h"

namespace texkiln::cli {
namespace {

class Show final : public Command {
public:
    Description describe() override {
        return {"show",
                "Print a preset's JSON, to read or to start from",
                {{"PRESET", "", "A built-in name or a file", &preset_, true}},
                "  texkiln show marble > mine.json"};
    }

    void run() override { fmt::print("{}", preset::find_preset(preset_).source->text); }

private:
    std::string preset_;
};

}  // namespace

std::unique_ptr<Command> show_command() {
    return std::make_unique<Show>();
}

}  // namespace texkiln::cli
