#include "cli/render.h"

#include <fmt/format.h>

#include "cli/json_output.h"
#include "cli/progress.h"
#include "core/bake/render.h"

namespace texkiln::cli {

Command::Description Render::describe() {
    const Options own = {
        {"-o,--out", "PATH",
         "A file, a folder, or - for standard output. It may hold {output}, {frame},\n"
         "{slice}, {seed} and {PARAM} [the preset's name with .png]",
         &request_.out},
        {"--format", "EXT",
         "png, apng, exr, tif, tga, bmp, jpg, hdr, npy, raw, r16, csv or h [by the path]",
         &request_.format},
        depth_option(request_),
        {"--compress", "fast|small", "small suits a PNG that repeats [fast]", &request_.compress},
        {"--atlas", "COLSxROWS|auto", "Lay the slices, or else the frames, out in one image",
         &request_.atlas},
        {"--mips", "", "Add mip levels, in KTX2 or DDS", &request_.mips},
        {"--fps", "N", "Frames a second in an animated PNG [30]", &request_.fps},
        {"--crop", "X,Y,W,H", "Write only this part, in texels", &request_.crop},
        {"--json", "", "Report each file and the timings on standard output", &json_},
        {"--dry-run", "", "Print the paths and write nothing", &dry_run_},
        {"--backend", "cpu|gpu|auto", "Only the CPU gives the same bytes everywhere [cpu]",
         &machine_.backend},
    };
    return {"render", "Bake a preset's outputs to files",
            joined({preset_options(request_), own, machine_options(machine_)}),
            "  texkiln render marble --size 2048 --set veins=5 --set 'tint=#335577'\n"
            "  texkiln render marble --output height -o height.exr\n"
            "  texkiln render mine.json --seed 7 -o 'out/{output}_{seed}.png' --json"};
}

void Render::run() {
    const Stopwatch clock;
    const bake::Machine machine(machine_);
    if (machine.device && machine.backend == bake::Machine::Backend::cpu) {
        throw Error(machine_.device->where, "the CPU back end has no devices", "add --backend gpu");
    }
    const bake::Job job = bake::make_job(request_);
    if (dry_run_) return print_plan(job);
    if (json_ && job.layout.paths.is_standard_output()) {
        throw Error(request_.out->where, "the image and --json cannot share standard output");
    }
    const std::unique_ptr<bake::BandSource> source = open_source(job, machine, json_);
    const double compile_seconds = clock.seconds();

    const bake::Report report = [&] {
        ProgressBar bar;
        return bake::render(job, *source,
                            {.threads = machine.threads,
                             .statistics = json_,
                             .progress = [&](double share) { bar.update(share); }});
    }();
    if (json_)
        fmt::print("{}", report_as_json(job, report, *source, {compile_seconds, clock.seconds()}));
}

void Render::print_plan(const bake::Job& job) const {
    if (json_) return fmt::print("{}", plan_as_json(job));
    job.for_each_file([](const bake::Target&, const std::filesystem::path& path) {
        fmt::print("{}\n", path.string());
    });
}

std::unique_ptr<Command> render_command() {
    return std::make_unique<Render>();
}

}  // namespace texkiln::cli
