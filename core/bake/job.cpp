#include "core/bake/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/bake/storage.h"
#include "core/base/text.h"
#include "core/compile/lowering.h"
#include "core/cpu/tile.h"
#include "core/preset/library.h"

namespace texkiln::bake {
namespace {

namespace fs = std::filesystem;
using Slot = PathPattern::Slot;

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

/// `-o`, or the preset's name in the working folder or in the folder that `-o` names.
Argument chosen_path(const Request& request, std::string_view preset_name) {
    std::error_code ignored;
    const std::string given = request.out ? request.out->text : "";
    if (request.out && given.empty()) throw Error(request.out->where, "the path is empty");
    const bool is_folder =
        given != "-" && (given.ends_with('/') || fs::is_directory(given, ignored));
    if (request.out && !is_folder) return *request.out;

    std::string name;
    for (const char c : preset_name) name.append(c == '{' ? 2 : 1, c);
    const std::string extension = request.format ? lower_case(request.format->text) : "png";
    return {"--out",
            fs::path(given) / (name + (extension.starts_with('.') ? "" : ".") + extension)};
}

const image::Format& chosen_format(const Request& request, const PathPattern& paths,
                                   const Span& where) {
    const auto find = [](std::string_view extension, const Span& given) -> const image::Format& {
        if (extension.starts_with('.')) extension.remove_prefix(1);
        return *located(given, [&] { return &image::format_for(extension); });
    };
    const std::string extension = lower_case(paths.extension());
    if (!request.format) {
        if (paths.is_standard_output()) return image::format_for("png");
        if (!extension.empty()) return find(extension, where);
        throw Error(where, "the path has no extension to choose a format by",
                    "add one, such as .png, or give --format");
    }
    const image::Format& format = find(request.format->text, request.format->where);
    for (const image::Format& other : image::formats()) {
        if (other.container == format.container) continue;
        if (std::ranges::count(other.extensions, extension) == 0) continue;
        throw Error(request.format->where,
                    fmt::format("the path says {}, not {}", other.name, format.name));
    }
    return format;
}

image::Compression chosen_compression(const std::optional<Argument>& compress,
                                      const image::Format& format) {
    if (!compress) return image::Compression::fast;
    const std::string name = lower_case(compress->text);
    if (name != "fast" && name != "small") throw Error(compress->where, "expected fast or small");
    if (format.container != image::Container::png) {
        throw Error(compress->where, fmt::format("this applies to PNG, not to {}", format.name));
    }
    return name == "fast" ? image::Compression::fast : image::Compression::small;
}

/// Stacks what the format can, and gives the path a slot for whatever else there are several of.
void lay_out(const preset::Canvas& canvas, std::size_t outputs, PathPattern& paths,
             image::FileSpec& spec, const Span& where) {
    const bool stacks_slices = spec.format->stacks && !paths.has(Slot::slice);
    const bool stacks_frames = stacks_slices && !paths.has(Slot::frame);
    spec.slices = stacks_slices ? canvas.size[2] : 1;
    spec.frames = stacks_frames ? canvas.frames : 1;

    const auto separate = [&](Slot slot, std::string_view what, std::string_view hint) {
        if (paths.is_standard_output()) {
            throw Error(where,
                        fmt::format("standard output takes one file, not one for each {}", what),
                        std::string(hint));
        }
        paths.require(slot);
    };
    if (outputs > 1) separate(Slot::output, "output", "choose one with --output");
    if (canvas.frames > spec.frames) separate(Slot::frame, "frame", "use --format raw or npy");
    if (canvas.size[2] > spec.slices) separate(Slot::slice, "slice", "use --format raw or npy");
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
    return paths.path(name(target), static_cast<int>(at.frame), static_cast<int>(at.slice));
}

std::vector<int> chosen_outputs(const Request& request, const compile::Graph& graph) {
    const std::vector<std::string_view> names = names_of(graph.outputs);
    std::vector<int> chosen(request.outputs.empty() ? names.size() : 0);
    std::iota(chosen.begin(), chosen.end(), 0);
    for (const Argument& wanted : request.outputs) {
        const auto index = std::ranges::find(names, wanted.text) - names.begin();
        if (index == std::ssize(names)) {
            throw Error(wanted.where,
                        fmt::format("the preset has no output {}", in_quotes(wanted.text)),
                        suggest_one_of(wanted.text, names));
        }
        if (std::ranges::count(chosen, index) == 0) chosen.push_back(static_cast<int>(index));
    }
    return chosen;
}

Job make_job(const Request& request) {
    const preset::Found found = preset::find_preset(request.preset);
    preset::Preset preset = preset::read_preset(found.source);
    apply(request.overrides, preset);
    Job job = {.graph = compile::make_graph(preset)};
    compile::Lowering lowering(job.graph);

    const std::vector<int> outputs = chosen_outputs(request, job.graph);
    const Argument path = chosen_path(request, found.name);
    job.region = chosen_region(request.crop, job.graph.canvas);
    job.paths = PathPattern(path, job.graph);
    const image::Format& format = chosen_format(request, job.paths, path.where);
    image::FileSpec spec = {.format = &format,
                            .width = job.region.width,
                            .height = job.region.height,
                            .compression = chosen_compression(request.compress, format)};
    lay_out(job.graph.canvas, outputs.size(), job.paths, spec, path.where);

    std::vector<nodes::Scalar> results;
    for (const int output : outputs) {
        spec.depth = choose_depth(format, request.depth, job.graph.outputs[output]);
        const auto channels = stored_channels(lowering, output, format, spec.depth);
        spec.channels = static_cast<int>(channels.size());
        spec.color = lowering.output(output).is_color();
        image::check_fits(spec);
        job.targets.push_back({output, static_cast<int>(results.size()), spec});
        results.insert(results.end(), channels.begin(), channels.end());

        std::error_code ignored;
        if (fs::equivalent(job.path(job.targets.back(), 0), found.file, ignored)) {
            throw Error(path.where, "the output would replace the preset");
        }
    }
    job.program = lowering.program(results);
    return job;
}

}  // namespace texkiln::bake
