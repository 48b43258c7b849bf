#include "core/bake/job.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/bake/storage.h"
#include "core/base/text.h"
#include "core/compile/lowering.h"
#include "core/cpu/tile.h"

namespace texkiln::bake {
namespace {

namespace fs = std::filesystem;

Region chosen_region(const std::optional<Argument>& crop, const preset::Canvas& canvas) {
    if (!crop) return {0, 0, canvas.size[0], canvas.size[1]};
    const std::vector<double> n = crop->numbers(",", 4, 4, "X,Y,W,H");
    Range{0, canvas.size[0] - 1.0, true}.check(n[0], "X", crop->where);
    Range{0, canvas.size[1] - 1.0, true}.check(n[1], "Y", crop->where);
    Range{1, canvas.size[0] - n[0], true}.check(n[2], "W", crop->where);
    Range{1, canvas.size[1] - n[1], true}.check(n[3], "H", crop->where);
    const auto whole = [&](int i) { return static_cast<int>(n[i]); };
    return {whole(0), whole(1), whole(2), whole(3)};
}

void check_file_count(const Job& job) {
    if (job.files() <= most_files) return;
    throw Error(fmt::format("a job may write {} files, and this has {}", most_files, job.files()),
                "choose a format that holds many slices and frames, such as npy");
}

void protect_all(const Job& job, const std::optional<fs::path>& sample) {
    Paths inputs = job.graph.inputs;
    if (sample) inputs.push_back(*sample);
    if (inputs.empty()) return;
    job.for_each_file([&](const Target&, const fs::path& path) {
        protect_inputs(inputs, path, job.layout.where);
    });
}

}  // namespace

std::int64_t Job::layers() const {
    return std::int64_t{graph.canvas.frames} * graph.canvas.size[2];
}

std::int64_t Job::layers_per_file() const {
    return std::int64_t{targets[0].spec.frames} * targets[0].spec.slices;
}

int Job::rows_per_band() const {
    constexpr int fewest_texels = 1 << 16;  // Enough to repay a Huffman code and a task.
    constexpr int most_texels = 1 << 21;
    const int tiles = std::max(fewest_texels / region.width / cpu::tile_height, 1);
    return std::min(tiles * cpu::tile_height, most_texels / region.width);
}

ir::Moment Job::moment(std::int64_t layer) const {
    const auto [frame, slice] = std::div(layer, std::int64_t{graph.canvas.size[2]});
    return {.seed = graph.canvas.seed,
            .origin = graph.canvas.origin,
            .frame = static_cast<float>(frame),
            .slice = static_cast<float>(slice)};
}

fs::path Job::path(const Target& target, std::int64_t layer) const {
    const ir::Moment at = moment(layer);
    return layout.paths.path(name(target), static_cast<int>(at.frame), static_cast<int>(at.slice));
}

Job make_job(const Request& request) {
    const auto [found, preset, sample] = open_preset(request);
    Job job = {.graph = compile::make_graph(preset)};
    compile::Lowering lowering(job.graph);

    const std::vector<int> outputs = chosen_outputs(request, job.graph);
    job.region = chosen_region(request.crop, job.graph.canvas);
    job.layout = choose_layout(request, job.graph, found.name, outputs.size(), job.region.width,
                               job.region.height);

    std::vector<nodes::Scalar> results;
    for (const int output : outputs) {
        const auto [spec, channels] = choose_storage(request, job.layout, lowering, output);
        job.targets.push_back({output, static_cast<int>(results.size()), spec});
        results.insert(results.end(), channels.begin(), channels.end());
    }
    check_file_count(job);
    protect_all(job, sample);
    job.program = lowering.program(results);
    return job;
}

Job make_job_in_memory(Request request) {
    request.out.emplace("--out", "/dev/null");
    request.format.emplace("--format", "npy");
    return make_job(request);
}

}  // namespace texkiln::bake
