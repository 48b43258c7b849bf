#include "cli/render.h"

#include <fmt/format.h>

#include "cli/json_output.h"
#include "cli/progress.h"
#include "core/bake/depfile.h"
#include "core/bake/render.h"
#include "core/bake/threads.h"

namespace texkiln::cli {

Options job_options(bake::Request& request, bake::MachineRequest& machine,
                    std::optional<Argument>& depfile) {
    const Options own = {
        {"-o,--out", "PATH",
         "A file, a folder, or - for standard output. It may hold {output}, {frame},\n"
         "{slice}, {seed} and {PARAM} [the preset's name with .png]",
         &request.out},
        {"--format", "EXT",
         "png, apng, exr, tif, tga, bmp, jpg, hdr, ktx2, dds, cube, npy, raw, r16, csv or h\n"
         "[by the path]",
         &request.format},
        depth_option(request),
        {"--compress", "fast|small|bc1|bc3|bc4|bc5",
         "small takes longer over a PNG, EXR or TIFF; the others are GPU blocks, in\n"
         "KTX2 or DDS [fast]",
         &request.compress},
        {"--atlas", "COLSxROWS|auto", "Lay the slices, or else the frames, out in one image",
         &request.atlas},
        {"--mips", "", "Add mip levels, in KTX2 or DDS", &request.mips},
        {"--fps", "N", "Frames a second in an animated PNG [30]", &request.fps},
        {"--crop", "X,Y,W,H", "Write only this part, in texels", &request.crop},
        depfile_option(depfile),
        backend_option(machine),
    };
    return joined({preset_options(request), own, machine_options(machine)});
}

Command::Description Render::describe() {
    const Options own = {
        {"--json", "", "Report each file and the timings on standard output", &json_},
        {"--dry-run", "", "Print the paths and write nothing", &dry_run_},
        watch_option(watch_),
    };
    return {"render", "Bake a preset's outputs to files",
            joined({job_options(request_, machine_, depfile_), own}),
            "  texkiln render marble --size 2048 --set veins=5 --set 'tint=#335577'\n"
            "  texkiln render marble --output height -o height.exr\n"
            "  texkiln render mine.json --seed 7 -o 'out/{output}_{seed}.png' --json"};
}

void Render::run() {
    const bake::Machine machine = bake::machine_to_render_on(machine_);
    const auto work = [&](Inputs& inputs) {
        bake::with_threads(machine.threads, [&] { render_once(machine, inputs); });
    };
    if (watch_) watch(request_.formula ? "-" : request_.preset, work);
    Inputs unused;
    work(unused);
}

void Render::render_once(const bake::Machine& machine, Inputs& inputs) const {
    const Stopwatch clock;
    const bake::Job job = bake::make_job(request_);
    inputs = job.graph.inputs;
    std::optional<bake::Depfile> depfile;
    if (depfile_) depfile.emplace(*depfile_, job);
    if (dry_run_) return print_plan(job);
    if (json_ && job.layout.paths.is_standard_output()) {
        throw Error(request_.out->where, "the image and --json cannot share standard output");
    }
    const std::unique_ptr<bake::BandSource> source = open_source(job, machine, json_);
    const double compile_seconds = clock.seconds();

    const bake::Report report = [&] {
        ProgressBar bar;
        return bake::render(job, *source, {.statistics = json_, .progress = [&](double share) {
                                               bar.update(share);
                                           }});
    }();
    if (depfile) depfile->write();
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
