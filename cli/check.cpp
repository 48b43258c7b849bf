// texkiln check
#include "cli/commands.h"
#include "core/bake/finite.h"
#include "core/bake/seams.h"
#include "core/cpu/interpreter.h"

namespace texkiln::cli {
namespace {

void check(const std::string& preset) {
    constexpr int samples_per_axis = 64;
    const bake::Job job = bake::make_job_in_memory({.preset = preset});
    const cpu::Simd& simd = cpu::simd_named("auto");
    check_finite(job, simd, 0, cpu::spread(job.region.width, samples_per_axis),
                 cpu::spread(job.region.height, samples_per_axis));
    check_seams(job, simd);
}

class Check final : public Command {
public:
    Description describe() override {
        return {"check",
                "Find errors, seams and values that are not finite, without writing",
                {{"PRESET", "", "Files, built-in names, or - for standard input", &presets_, true}},
                "  texkiln check textures/*.json"};
    }

    void run() override {
        std::vector<Diagnostic> diagnostics;
        for (const std::string& preset : presets_) {
            try {
                check(preset);
            } catch (const Error& error) {
                std::ranges::copy(error.diagnostics(), std::back_inserter(diagnostics));
            }
        }
        if (!diagnostics.empty()) throw Error(std::move(diagnostics));
    }

private:
    std::vector<std::string> presets_;
};

}  // namespace

std::unique_ptr<Command> check_command() {
    return std::make_unique<Check>();
}

}  // namespace texkiln::cli
