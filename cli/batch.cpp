// texkiln batch
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/json_output.h"
#include "cli/messages.h"
#include "cli/progress.h"
#include "cli/render.h"
#include "core/bake/threads.h"
#include "core/batch/run.h"
#include "core/gpu/device.h"

namespace texkiln::cli {
namespace {

Options options_of_a_job(batch::Settings& job) {
    Options options = job_options(job.request, job.machine, job.depfile);
    options.push_back({"--strip", "", "", &job.request.strip});
    return options;
}

/// Prints why jobs failed, but not the same cause for each job of a sweep, and not without end.
class Complaints {
public:
    Complaints(const batch::Manifest& manifest, const batch::Plan& plan)
        : manifest_(manifest), plan_(plan) {}

    void add(std::size_t job) {
        constexpr std::size_t most_causes = 20;
        const batch::Failure& failure = *plan_[job].failure;
        const Span& entry = manifest_.json(job).span;
        ++count_;
        all_lack_gpu_ = all_lack_gpu_ && failure.lacks_gpu;
        if (causes_.size() == most_causes) return;
        if (!causes_.emplace(entry.begin, failure.diagnostics[0].message).second) return;

        for (const Diagnostic& diagnostic : failure.diagnostics) print(diagnostic);
        const Span& cause = failure.diagnostics[0].where;
        if (cause.source != entry.source) print({entry, manifest_.name(job) + " failed"});
    }

    void throw_if_any() const {
        if (count_ == 0) return;
        const std::string message = fmt::format("{} of {} jobs failed", count_, plan_.size());
        const std::string hint = count_ > causes_.size() ? "--json gives the cause for each" : "";
        if (all_lack_gpu_) throw gpu::Unavailable(message, hint);
        throw Error(message, hint);
    }

private:
    const batch::Manifest& manifest_;
    const batch::Plan& plan_;
    std::set<std::pair<std::uint32_t, std::string>> causes_;
    std::size_t count_ = 0;
    bool all_lack_gpu_ = true;
};

bake::Depfile depfile_for(const Argument& path, const batch::Manifest& manifest,
                          const batch::Plan& plan) {
    bake::Paths outputs;
    std::set<std::filesystem::path> inputs;
    if (!manifest.file().empty()) inputs.insert(manifest.file());
    for (const batch::PlannedJob& job : plan) {
        std::ranges::move(job.output_paths(), std::back_inserter(outputs));
        std::ranges::move(job.input_paths(), std::inserter(inputs, inputs.end()));
    }
    return {path, outputs, {inputs.begin(), inputs.end()}};
}

class Batch final : public Command {
public:
    Description describe() override {
        const Options own = {
            {"MANIFEST", "", "A list of jobs in JSON, or - for standard input", &manifest_, true},
            {"--shard", "K/N", "Do only the Kth of N shares, counting from 1", &shard_},
            {"--out-dir", "DIR", "Where output paths start [the manifest's folder]", &out_dir_},
            depfile_option(depfile_),
            {"--force", "", "Render even what is up to date", &force_},
            {"--dry-run", "", "Print the paths and write nothing", &dry_run_},
            {"--json", "", "Report each job on standard output", &json_},
            backend_option(machine_),
        };
        return {"batch", "Bake many jobs and sweeps, but only what has changed",
                joined({own, machine_options(machine_)}),
                "  texkiln batch textures.json --out-dir build/textures\n"
                "  texkiln batch textures.json --shard 2/8"};
    }

    void run() override {
        if (out_dir_ && out_dir_->text.empty()) throw Error(out_dir_->where, "the path is empty");
        bake::with_threads(bake::Machine(machine_).threads, [&] { run_batch(); });
    }

private:
    void run_batch() const {
        const Stopwatch clock;
        const batch::Shard shard = shard_ ? batch::Shard(*shard_) : batch::Shard();
        const batch::Manifest manifest(manifest_,
                                       {.options = options_of_a_job,
                                        .machine = machine_,
                                        .output_folder = out_dir_ ? out_dir_->text : ""});
        batch::Plan plan = batch::make_plan(manifest, shard, force_, depfile_);
        std::optional<bake::Depfile> depfile;
        if (depfile_) depfile = depfile_for(*depfile_, manifest, plan);

        Complaints complaints(manifest, plan);
        for (std::size_t job = 0; job < plan.size(); ++job) {
            if (plan[job].failure) complaints.add(job);
        }
        if (!dry_run_) {
            ProgressBar bar;
            batch::run(manifest, plan, force_,
                       {.progress = [&](double share) { bar.update(share); },
                        .failed =
                            [&](std::size_t job) {
                                bar.clear();
                                complaints.add(job);
                            }});
        }
        if (json_) {
            fmt::print("{}", batch_as_json(manifest, plan, clock.seconds()));
        } else if (dry_run_) {
            for (const batch::PlannedJob& job : plan) {
                for (const auto& path : job.output_paths()) fmt::print("{}\n", path.string());
            }
        }
        complaints.throw_if_any();
        if (depfile && !dry_run_) depfile->write();
    }

    std::string manifest_;
    std::optional<Argument> shard_;
    std::optional<Argument> out_dir_;
    std::optional<Argument> depfile_;
    bake::MachineRequest machine_;
    bool force_ = false;
    bool dry_run_ = false;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> batch_command() {
    return std::make_unique<Batch>();
}

}  // namespace texkiln::cli
