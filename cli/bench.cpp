// texkiln bench
#include <fmt/format.h>

#include "cli/json_output.h"
#include "cli/options.h"
#include "core/bake/benchmark.h"
#include "core/base/stopwatch.h"
#include "core/gpu/device.h"

namespace texkiln::cli {
namespace {

void print_table(const std::vector<bake::Phases>& rows) {
    fmt::print("{:<4}{:>10}{:>10}{:>10}{:>10}{:>10}\n", "ms", "start-up", "compile", "evaluate",
               "read-back", "total");
    for (const bake::Phases& row : rows) {
        fmt::print("{:<4}", row.backend);
        for (const double seconds :
             {row.start_up, row.compile, row.evaluate, row.read_back, row.total()}) {
            fmt::print("{:>10.1f}", seconds * 1000);
        }
        fmt::print("  {}\n", row.device);
    }
}

class Bench final : public Command {
public:
    Description describe() override {
        const Options own = {depth_option(request_),
                             {"--json", "", "Print the timings as JSON", &json_}};
        return {"bench", "Time the CPU and the GPU on a preset, up to samples in memory",
                joined({preset_options(request_), own, machine_options(machine_)}),
                "  texkiln bench marble --size 4096 --depth 8"};
    }

    void run() override {
        const bake::Machine machine(machine_);
        const Stopwatch clock;
        const bake::Job job = bake::make_job_in_memory(request_);
        const double front_end_seconds = clock.seconds();

        std::vector<bake::Phases> rows = {time_cpu(job, machine)};
        try {
            rows.push_back(time_gpu(job, machine));
        } catch (const gpu::Unavailable& error) {
            if (machine.device) throw;
            fmt::print(stderr, "texkiln: only the CPU is timed, since {}\n", error.what());
        }
        for (bake::Phases& row : rows) row.compile += front_end_seconds;
        if (json_) return fmt::print("{}", phases_as_json(rows));
        print_table(rows);
    }

private:
    bake::Request request_;
    bake::MachineRequest machine_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_command() {
    return std::make_unique<Bench>();
}

}  // namespace texkiln::cli
