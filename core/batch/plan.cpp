#include "core/batch/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <set>

#include "core/batch/collisions.h"
#include "core/batch/in_turn.h"
#include "core/gpu/device.h"

namespace texkiln::batch {
namespace {

namespace fs = std::filesystem;

/// Makes the item for each path once, whichever thread asks first.
template <class Item>
class ByPath {
public:
    template <class Make>
    std::shared_ptr<Item> get(const fs::path& path, Make make) {
        const std::lock_guard lock(mutex_);
        std::shared_ptr<Item>& item = items_[path.native()];
        if (!item) item = make();
        return item;
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::shared_ptr<Item>> items_;
};

/// Any preset may include a built-in one, so they all count as part of the version.
Digest digest_of_program() {
    Digest digest = digest_of(TEXKILN_VERSION);
    for (const preset::BuiltIn& built_in : preset::built_in_presets()) {
        digest = digest_of(built_in.text, digest);
    }
    return digest;
}

Digest chained(Digest next, Digest earlier) {
    return digest_of(fmt::to_string(next), earlier);
}

std::shared_ptr<const Input> read_input(const fs::path& path) {
    const FileStamp stamp = FileStamp::of(path);
    const std::optional<Digest> content = digest_of_file(path);
    if (!content) throw Error(fmt::format("'{}' is not a file that can be read", path.string()));
    return std::make_shared<const Input>(Input{path, stamp, *content});
}

class Planner {
public:
    explicit Planner(const Manifest& manifest) : manifest_(manifest) {}

    /// A job that fails still has its inputs, so that no other replaces them.
    PlannedJob plan(std::size_t index) {
        PlannedJob failed;
        std::optional<Order> order;
        try {
            order.emplace(manifest_.order(index));
            return order->attempt([&] { return plan(index, *order); });
        } catch (const std::exception&) {
            failed.failure = Failure::current();
        }
        for (const fs::path& path : order ? files_named_by(order->request) : bake::Paths()) {
            failed.inputs.push_back(std::make_shared<const Input>(Input{path}));
        }
        return failed;
    }

    bool has_too_many_files() const { return files_ > bake::most_files; }

private:
    PlannedJob plan(std::size_t index, const Order& order) {
        const Span& preset_span = manifest_.json(index).find("preset")->span;
        bake::machine_to_render_on(order.machine);
        const bake::Job job = located(preset_span, [&] { return bake::make_job(order.request); });
        if (job.layout.paths.is_stream()) {
            throw Error(job.layout.where, "a batch writes files, and this is a stream");
        }
        count_files(index, job);
        if (has_too_many_files()) return {};

        const auto& size = job.graph.canvas.size;
        PlannedJob planned = {
            .parts = parts_of(job),
            .ledger = ledgers_.get(order.folder(),
                                   [&] { return std::make_shared<Ledger>(order.folder()); }),
            .texels_per_part = 1.0 * job.region.width * job.region.height *
                               static_cast<double>(job.layers_per_file()),
            .texels_per_frame = 1.0 * size[0] * size[1] * size[2]};

        planned.recipe = chained(order.digest(), program_);
        for (const fs::path& path : job.graph.inputs) {
            planned.inputs.push_back(inputs_.get(path, [&] { return read_input(path); }));
            planned.recipe = chained(planned.inputs.back()->content, planned.recipe);
        }
        if (order.depfile) planned.depfile = bake::Depfile(*order.depfile, job).path();
        return planned;
    }

    /// All jobs of a sweep write as many, so the first to be planned counts for them all.
    void count_files(std::size_t index, const bake::Job& job) {
        const std::lock_guard lock(mutex_);
        if (!counted_.insert(&manifest_.json(index)).second) return;
        files_ += static_cast<double>(job.files()) * manifest_.sweep_size(index);
    }

    static std::vector<Part> parts_of(const bake::Job& job) {
        std::vector<Part> parts;
        for (std::int64_t layer = 0; layer < job.layers(); layer += job.layers_per_file()) {
            parts.push_back({layer});
            for (const bake::Target& target : job.targets) {
                parts.back().files.push_back(job.path(target, layer));
            }
        }
        return parts;
    }

    const Manifest& manifest_;
    Digest program_ = digest_of_program();
    ByPath<const Input> inputs_;
    ByPath<Ledger> ledgers_;
    std::atomic<double> files_ = 0;
    std::mutex mutex_;  ///< Guards the next.
    std::set<const preset::Json*> counted_;
};

Plan plan_all(const Manifest& manifest) {
    Plan plan(manifest.size());
    Planner planner(manifest);
    in_turn(plan.size(), [&](std::size_t job) {
        if (!planner.has_too_many_files()) plan[job] = planner.plan(job);
    });
    if (planner.has_too_many_files()) {
        throw Error(fmt::format("a batch may write {} files, and this has more", bake::most_files),
                    "split the manifest");
    }
    return plan;
}

}  // namespace

Shard::Shard(const Argument& argument) {
    const std::vector<double> numbers = argument.numbers("/", 2, 2, "K/N, such as 1/4");
    Range{1, 1e9, true}.check(numbers[1], "N", argument.where);
    Range{1, numbers[1], true}.check(numbers[0], "K", argument.where);
    index = static_cast<std::size_t>(numbers[0]) - 1;
    count = static_cast<std::size_t>(numbers[1]);
}

Failure Failure::current() {
    try {
        throw;
    } catch (const gpu::Unavailable& error) {
        return {error.diagnostics(), /*lacks_gpu=*/true};
    } catch (const Error& error) {
        return {error.diagnostics()};
    } catch (const std::bad_alloc&) {
        return {{{.message = "out of memory"}}};
    } catch (const std::exception& error) {
        return {{{.message = error.what()}}};
    }
}

bool PlannedJob::is_stale(const Part& part) const {
    return !std::ranges::all_of(
        part.files, [&](const std::string& file) { return ledger->vouches_for(file, recipe); });
}

bake::Paths PlannedJob::output_paths() const {
    bake::Paths paths;
    for (const Part& part : parts) paths.insert(paths.end(), part.files.begin(), part.files.end());
    return paths;
}

bake::Paths PlannedJob::input_paths() const {
    bake::Paths paths;
    for (const auto& input : inputs) paths.push_back(input->path);
    return paths;
}

Plan make_plan(const Manifest& manifest, const Shard& shard, bool force,
               const std::optional<Argument>& depfile) {
    Plan plan = plan_all(manifest);
    check_for_collisions(manifest, plan, depfile);

    std::size_t turn = 0;
    std::vector<std::pair<const PlannedJob*, Part*>> own;
    for (PlannedJob& job : plan) {
        std::vector<Part> parts;
        for (Part& part : job.parts) {
            if (turn++ % shard.count == shard.index) parts.push_back(std::move(part));
        }
        job.parts = std::move(parts);
        for (Part& part : job.parts) own.emplace_back(&job, &part);
    }
    if (force) return plan;
    in_turn(own.size(), [&](std::size_t i) {
        const auto [job, part] = own[i];
        part->stale = job->is_stale(*part);
    });
    return plan;
}

}  // namespace texkiln::batch
