#include "core/batch/run.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/bake/gpu_contexts.h"
#include "core/bake/render.h"
#include "core/bake/threads.h"
#include "core/batch/in_turn.h"
#include "core/image/temporary_file.h"

namespace texkiln::batch {
namespace {

namespace fs = std::filesystem;

/// A larger job keeps all cores busy by itself, and several at once could exhaust the memory.
constexpr double most_texels_side_by_side = 2048.0 * 2048;

double stale_texels(const PlannedJob& job) {
    return job.texels_per_part *
           static_cast<double>(std::ranges::count_if(job.parts, &Part::stale));
}

/// The recipe was taken from the inputs as they were then.
void check_unchanged(const PlannedJob& job) {
    for (const auto& input : job.inputs) {
        if (FileStamp::of(input->path) == input->stamp) continue;
        if (digest_of_file(input->path) == input->content) continue;
        throw Error(fmt::format("'{}' changed while the batch ran", input->path.string()),
                    "run it again");
    }
}

class Runner {
public:
    Runner(const Manifest& manifest, Plan& plan, bool force, const Observer& observer)
        : manifest_(manifest), plan_(plan), force_(force), observer_(observer) {}

    void run() {
        std::vector<std::size_t> jobs;
        std::error_code ignored;
        for (std::size_t i = 0; i < plan_.size(); ++i) {
            const PlannedJob& job = plan_[i];
            if (job.parts.empty()) continue;
            const bool lacks_depfile = !job.depfile.empty() && !fs::exists(job.depfile, ignored);
            if (stale_texels(job) > 0 || lacks_depfile) jobs.push_back(i);
            all_texels_ += stale_texels(job);
        }
        // What another process holds is left for last, when it is likely to be done.
        run_all(jobs, /*wait=*/false);
        run_all(std::exchange(held_elsewhere_, {}), /*wait=*/true);
        remove_debris(jobs);
    }

private:
    void run_all(std::vector<std::size_t> jobs, bool wait) {
        const auto large = std::stable_partition(jobs.begin(), jobs.end(), [&](std::size_t job) {
            return plan_[job].texels_per_frame <= most_texels_side_by_side;
        });
        in_turn(large - jobs.begin(), [&](std::size_t i) { attempt(jobs[i], wait); });
        std::for_each(large, jobs.end(), [&](std::size_t job) { attempt(job, wait); });
    }

    void attempt(std::size_t index, bool wait) {
        PlannedJob& job = plan_[index];
        const double texels = stale_texels(job);
        double share_counted = 0;
        const auto progress = [&](double share) {
            const std::lock_guard lock(mutex_);
            done_texels_ += texels * (share - std::exchange(share_counted, share));
            if (all_texels_ > 0) observer_.progress(done_texels_ / all_texels_);
        };
        try {
            Ledger::Claim claim(*job.ledger, job.parts[0].files[0], wait);
            if (!claim.granted()) {
                const std::lock_guard lock(mutex_);
                return held_elsewhere_.push_back(index);
            }
            const Order order = manifest_.order(index);
            order.attempt([&] { render(order, job, claim, progress); });
        } catch (const std::exception&) {
            job.failure = Failure::current();
            const std::lock_guard lock(mutex_);
            observer_.failed(index);
        }
        progress(1);
    }

    void render(const Order& order, PlannedJob& planned, Ledger::Claim& claim,
                const std::function<void(double)>& progress) const {
        bake::RenderOptions options = {.progress = progress};
        std::vector<Part*> parts;
        for (Part& part : planned.parts) {
            part.stale = part.stale && (force_ || planned.is_stale(part));
            if (!part.stale) continue;
            parts.push_back(&part);
            options.first_layers.push_back(part.first_layer);
        }
        if (parts.empty() && !order.depfile) return;

        // Keeping every job from the plan would take too much memory.
        const bake::Job job = bake::make_job(order.request);
        check_unchanged(planned);
        options.committed = [&, next = parts.begin()]() mutable {
            Part& part = **next++;
            check_unchanged(planned);
            claim.record(bake::Paths(part.files.begin(), part.files.end()), planned.recipe);
            part.stale = false;
            part.written = true;
        };
        bake::Machine machine(order.machine);
        machine.gpus = gpus_;
        machine.threads = std::min(machine.threads, bake::thread_count(0));
        if (!parts.empty()) {
            bake::with_threads(machine.threads, [&] {
                bake::render(job, *open_source(job, machine, /*statistics=*/false), options);
            });
        }
        if (order.depfile) bake::Depfile(*order.depfile, job).write();
    }

    /// A process that was killed outright left its unfinished files, beside those we had to make.
    void remove_debris(const std::vector<std::size_t>& jobs) const {
        std::set<fs::path> folders;
        for (const std::size_t job : jobs) {
            for (const fs::path& file : plan_[job].output_paths())
                folders.insert(file.parent_path());
        }
        for (const fs::path& folder : folders) image::TemporaryFile::remove_abandoned(folder);
    }

    const Manifest& manifest_;
    Plan& plan_;
    bool force_;
    const Observer& observer_;
    std::shared_ptr<bake::GpuContexts> gpus_ = std::make_shared<bake::GpuContexts>();
    double all_texels_ = 0;

    std::mutex mutex_;  ///< Guards the observer, and the next two.
    double done_texels_ = 0;
    std::vector<std::size_t> held_elsewhere_;
};

}  // namespace

void run(const Manifest& manifest, Plan& plan, bool force, const Observer& observer) {
    Runner(manifest, plan, force, observer).run();
}

}  // namespace texkiln::batch
