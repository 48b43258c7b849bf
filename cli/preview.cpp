// texkiln preview
#include "core/analyze/preview.h"

#include "cli/options.h"
#include "cli/watch.h"

namespace texkiln::cli {
namespace {

namespace fs = std::filesystem;

class Preview final : public Command {
public:
    Description describe() override {
        const Options own = {
            {"-o,--out", "PATH",
             "A file, a folder, or - for standard output. It may hold {seed} and {PARAM}\n"
             "[the preset's name with _preview.png]",
             &out_},
            {"--sphere", "", "Draw only the lit sphere of a material", &sphere_},
            {"--side", "N", "The side of the sphere and the other large panels, in pixels [640]",
             &side_},
            watch_option(watch_),
        };
        return {"preview", "Draw a preset's outputs, a 2x2 repeat and a lit sphere on one sheet",
                joined({preset_options(request_), own}),
                "  texkiln preview marble --set veins=5\n"
                "  texkiln preview mine.json --sphere --side 256 -o mine.jpg"};
    }

    void run() override {
        const int side = side_ ? static_cast<int>(Range{64, 4096, true}.read(*side_, "side")) : 640;
        const auto work = [&](Inputs& inputs) {
            const bake::Job job = analyze::job_for_preview(request_);
            inputs = job.graph.inputs;
            const Argument path = chosen_path(job.graph);
            const auto source = open_source(job, bake::Machine({}), false);
            (sphere_ ? analyze::draw_sphere : analyze::draw_preview)(job, *source, side)
                .write(path);
        };
        if (watch_) watch(request_.preset, work);
        Inputs unused;
        work(unused);
    }

private:
    Argument chosen_path(const compile::Graph& graph) const {
        std::error_code ignored;
        Argument path = out_.value_or(Argument("--out", "./"));
        if (path.text.empty()) throw Error(path.where, "the path is empty");
        path.text = bake::PathPattern(path, graph).path("preview", 0, 0);
        if (path.text.ends_with('/') || fs::is_directory(path.text, ignored)) {
            const fs::path name = request_.preset == "-" ? "stdin" : request_.preset;
            path.text = fs::path(path.text) / name.stem() += "_preview.png";
        }
        bake::protect_inputs(graph.inputs, path.text, path.where);
        return path;
    }

    bake::Request request_;
    std::optional<Argument> out_;
    std::optional<Argument> side_;
    bool sphere_ = false;
    bool watch_ = false;
};

}  // namespace

std::unique_ptr<Command> preview_command() {
    return std::make_unique<Preview>();
}

}  // namespace texkiln::cli
