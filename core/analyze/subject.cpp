#include "core/analyze/subject.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/bake/finite.h"
#include "core/bake/job.h"
#include "core/base/text.h"
#include "core/cpu/interpreter.h"
#include "core/filters/passes.h"
#include "core/image/reader.h"

namespace texkiln::analyze {
namespace {

bool is_image(const std::filesystem::path& path) {
    const std::string extension = lower_case(path.extension().string());
    constexpr std::array only_read = {".gif", ".pbm", ".pfm", ".pgm", ".ppm", ".psd", ".webp"};
    if (std::ranges::count(only_read, extension) > 0) return true;
    return !extension.empty() &&
           std::ranges::any_of(image::formats(), [&](const image::Format& format) {
               return std::ranges::count(format.extensions, extension.substr(1)) > 0;
           });
}

bool all_finite(const std::vector<float>& values) {
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

Subject from_image(const bake::Request& request) {
    const preset::Overrides& set = request.overrides;
    for (const auto& given :
         {set.size, set.origin, set.seed, set.frames, set.samples,
          set.params.empty() ? std::nullopt : std::optional(set.params[0]),
          request.outputs.empty() ? std::nullopt : std::optional(request.outputs[0])}) {
        if (given) throw Error(given->where, "this applies to a preset, not to an image");
    }
    const image::Picture picture = image::read_picture(request.preset);
    if (!all_finite(picture.values)) {
        throw Error(fmt::format("'{}' holds values that are not finite", request.preset));
    }
    Subject subject = {.name = request.preset, .inputs = {request.preset}};
    for (int c = 0; c < std::min(picture.channels, 4); ++c) {
        Plane plane = {picture.width, picture.height};
        for (std::size_t i = c; i < picture.values.size(); i += picture.channels) {
            plane.values.push_back(picture.values[i]);
        }
        subject.channels.push_back({std::move(plane)});
    }
    return subject;
}

Subject from_preset(bake::Request request) {
    if (request.outputs.size() > 1)
        throw Error(request.outputs[1].where, "one output is analysed at a time");
    request.depth.emplace("--depth", "16");
    bake::Job job = bake::make_job_in_memory(request);
    const bake::Target& target = job.targets[0];
    job.program.results.resize(target.spec.channels);
    const auto [width, height, slices] = job.graph.canvas.size;
    if (std::size_t{1} * width * height * target.spec.channels > image::most_samples_read) {
        throw Error("the image is too large to analyse", "choose a smaller --size");
    }

    const cpu::Simd& simd = cpu::simd_named("auto");
    cpu::Interpreter interpreter(job.program, simd);
    filters::Passes passes(job.program, simd);
    const auto planes = [&](std::int64_t layer, int side) {
        const std::vector<float> columns = cpu::indices(0, std::min(job.region.width, side));
        const std::vector<float> rows = cpu::indices(0, std::min(job.region.height, side));
        std::vector<Plane> result;
        for (std::vector<float>& values :
             interpreter.evaluate(passes.with_planes(job.moment(layer)), columns, rows)) {
            if (!all_finite(values)) check_finite(job, simd, layer, columns, rows);
            result.push_back({static_cast<int>(columns.size()), static_cast<int>(rows.size()),
                              std::move(values)});
        }
        return result;
    };

    Subject subject = {.name = fmt::format("{}, output '{}'", request.preset, job.name(target)),
                       .inputs = job.graph.inputs};
    if (slices > 1) subject.name += fmt::format(", slice 0 of {}", slices);
    for (Plane& plane : planes(0, std::max(width, height)))
        subject.channels.push_back({std::move(plane)});
    const bool animated = job.graph.canvas.frames > 1;
    for (int i = 0; i < std::min(animated ? job.graph.canvas.frames : slices, most_frames); ++i) {
        std::vector<Plane> frame =
            planes(animated ? std::int64_t{i} * slices : i, largest_frame_side);
        for (std::size_t c = 0; c < frame.size(); ++c)
            subject.channels[c].frames.push_back(std::move(frame[c]));
    }
    return subject;
}

}  // namespace

Subject load_subject(const bake::Request& request) {
    return is_image(request.preset) ? from_image(request) : from_preset(request);
}

}  // namespace texkiln::analyze
