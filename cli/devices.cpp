// texkiln devices
#include <fmt/format.h>

#include "cli/commands.h"
#include "core/gpu/device.h"

namespace texkiln::cli {
namespace {

class Devices final : public Command {
public:
    Description describe() override {
        return {
            "devices", "List the GPUs, with their numbers for --device", {}, "  texkiln devices"};
    }

    void run() override {
        for (const gpu::DeviceInfo& device : gpu::list_devices()) {
            if (device.problem.empty()) {
                fmt::print("{}  {}  {}, OpenGL {}\n", device.index,
                           device.software ? "software" : "hardware", device.renderer,
                           device.version);
            } else {
                fmt::print("{}  unusable  {}\n", device.index, device.problem);
            }
        }
    }
};

}  // namespace

std::unique_ptr<Command> devices_command() {
    return std::make_unique<Devices>();
}

}  // namespace texkiln::cli
