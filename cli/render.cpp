// texkiln render
#include "core/bake/render.h"

#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/json_output.h"
#include "cli/progress.h"
#include "core/bake/seams.h"

namespace texkiln::cli {
namespace {

class Render final : public Command {
public:
    Description describe() override {
        preset::Overrides& set = request_.overrides;
        return {
            "render",
            "Bake a preset's outputs to files",
            {
                {"PRESET", "", "A file, a built-in name, or - for standard input", &request_.preset,
                 true},
                {"-o,--out", "PATH",
                 "A file, a folder, or - for standard output. It may hold {output}, {frame},\n"
                 "{slice}, {seed} and {PARAM} [the preset's name with .png]",
                 &request_.out},
                {"--size", "N|WxH|WxHxD", "N sets the longest axis and keeps the proportions",
                 &set.size},
                {"--seed", "N", "0 to 4294967295", &set.seed},
                {"--set", "NAME=VALUE", "Set a param; may be repeated", &set.params},
                {"--output", "NAME", "Write only this output; may be repeated", &request_.outputs},
                {"--format", "EXT",
                 "png, exr, tif, tga, bmp, jpg, hdr, npy, raw or r16 [by the path]",
                 &request_.format},
                {"--depth", "8|16|half|float",
                 "How samples are stored [by the output and the format]", &request_.depth},
                {"--compress", "fast|small", "small suits a PNG that repeats [fast]",
                 &request_.compress},
                {"--frames", "N", "The length of the animation", &set.frames},
                {"--crop", "X,Y,W,H", "Write only this part, in texels", &request_.crop},
                {"--origin", "X,Y[,Z]", "Move over the field, in units of p", &set.origin},
                {"--threads", "N", "Never changes the bytes [one for each core]", &threads_},
                {"--simd", "NAME",
                 "auto, avx512, avx2, neon or portable; never changes the bytes [auto]", &simd_},
                {"--json", "", "Report each file and the timings on standard output", &json_},
                {"--dry-run", "", "Print the paths and write nothing", &dry_run_},
            },
            "  texkiln render marble --size 2048 --set veins=5 --set 'tint=#335577'\n"
            "  texkiln render marble --output height -o height.exr\n"
            "  texkiln render mine.json --seed 7 -o 'out/{output}_{seed}.png' --json"};
    }

    void run() override {
        const Stopwatch clock;
        const cpu::Simd& simd =
            simd_ ? *located(simd_->where, [&] { return &cpu::simd_named(simd_->text); })
                  : cpu::simd_named("auto");
        const int threads =
            threads_ ? static_cast<int>(Range{1, 1024, true}.read(*threads_, "threads")) : 0;
        const bake::Job job = bake::make_job(request_);
        if (dry_run_) return print_plan(job);
        if (json_ && job.paths.is_standard_output()) {
            throw Error(request_.out->where, "the image and --json cannot share standard output");
        }
        check_seams(job, simd);
        const double compile_seconds = clock.seconds();

        const bake::Report report = [&] {
            ProgressBar bar;
            return bake::render(job, *bake::cpu_source(job, simd),
                                {.threads = threads,
                                 .statistics = json_,
                                 .progress = [&](double share) { bar.update(share); }});
        }();
        if (json_) {
            fmt::print("{}",
                       report_as_json(job, report, simd.name, {compile_seconds, clock.seconds()}));
        }
    }

private:
    void print_plan(const bake::Job& job) const {
        if (json_) return fmt::print("{}", plan_as_json(job));
        job.for_each_file([](const bake::Target&, const std::filesystem::path& path) {
            fmt::print("{}\n", path.string());
        });
    }

    bake::Request request_;
    std::optional<Argument> threads_;
    std::optional<Argument> simd_;
    bool json_ = false;
    bool dry_run_ = false;
};

}  // namespace

std::unique_ptr<Command> render_command() {
    return std::make_unique<Render>();
}

}  // namespace texkiln::cli
