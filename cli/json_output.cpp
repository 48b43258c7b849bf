#include "cli/json_output.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/analyze/sheet.h"
#include "core/base/text.h"
#include "core/preset/library.h"
#include "core/preset/preset.h"

namespace texkiln::cli {
namespace {

using Json = nlohmann::ordered_json;

/// A path need not be UTF-8, but JSON must.
std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

/// Without the digits that a float never had.
double rounded(double number, int digits = 7) {
    return std::stod(fmt::format("{:.{}g}", number, digits));
}

double milliseconds(double seconds) {
    return std::round(seconds * 1e6) / 1e3;
}

Json describe(const bake::Job& job, const bake::Target& target, const std::filesystem::path& path) {
    const image::FileSpec spec = job.layout.file_for(target.spec);
    return {{"path", path.string()},     {"output", job.name(target)},   {"width", spec.width},
            {"height", spec.height},     {"slices", spec.slices},        {"frames", spec.frames},
            {"channels", spec.channels}, {"depth", name_of(spec.depth)}, {"color", spec.color}};
}

Json rounded(std::span<const double> numbers) {
    Json array = Json::array();
    for (const double number : numbers) array.push_back(rounded(number, 4));
    return array;
}

Json describe(const analyze::Repeat& repeat) {
    return {{"strength", rounded(repeat.strength, 4)},
            {"dx", repeat.dx},
            {"dy", repeat.dy},
            {"frames", repeat.frames}};
}

Json describe(std::string_view name, const analyze::Findings& f) {
    const auto seam = [&](int axis) {
        return Json{{"visible", f.has_seam(axis)}, {"ratio", rounded(f.seam[axis], 4)}};
    };
    return {{"name", name},
            {"verdict", name_of(f.verdict)},
            {"min", rounded(f.min)},
            {"max", rounded(f.max)},
            {"mean", rounded(f.mean)},
            {"deviation", rounded(f.deviation)},
            {"clipped", {{"low", rounded(f.clipped_low)}, {"high", rounded(f.clipped_high)}}},
            {"histogram", rounded(f.histogram)},
            {"spectrum",
             {{"rings", rounded(f.rings)},
              {"peak_power", rounded(f.peak_power, 4)},
              {"peak_frequency", rounded(f.peak_frequency)},
              {"tonality", rounded(f.tonality, 4)}}},
            {"neighbour_likeness", rounded(f.neighbour_likeness, 4)},
            {"echo", rounded(f.echo, 4)},
            {"repeat_in_space", describe(f.in_space)},
            {"repeat_in_time", f.in_time ? describe(*f.in_time) : Json()},
            {"seams", {{"x", seam(0)}, {"y", seam(1)}}}};
}

std::string_view status_of(const batch::Part& part) {
    return part.written ? "rendered" : part.stale ? "stale" : "up_to_date";
}

std::string_view status_of(const batch::PlannedJob& job) {
    if (job.failure) return "failed";
    for (const batch::Part& part : job.parts) {
        if (part.written || part.stale) return status_of(part);
    }
    return "up_to_date";
}

Json describe(const batch::Manifest& manifest, std::size_t index, const batch::PlannedJob& job) {
    Json entry = {{"job", index + 1},
                  {"status", status_of(job)},
                  {"sweep", Json::object()},
                  {"files", Json::array()}};
    for (const batch::SweptValue& value : manifest.swept(index))
        entry["sweep"][value.name] = value.text;
    for (const batch::Part& part : job.parts) {
        for (const std::string& path : part.files) {
            entry["files"].push_back({{"path", path}, {"status", status_of(part)}});
        }
    }
    if (!job.failure) return entry;
    std::string text;
    for (const Diagnostic& diagnostic : job.failure->diagnostics) text += diagnostic.to_string();
    entry["error"] = text;
    return entry;
}

}  // namespace

std::string report_as_json(const bake::Job& job, const bake::Report& report,
                           const bake::BandSource& source, const Timings& timings) {
    Json files = Json::array();
    for (const bake::WrittenFile& file : report.files) {
        const bake::Statistics& values = file.statistics;
        const auto count = static_cast<double>(values.count);
        Json& entry = files.emplace_back(describe(job, *file.target, file.path));
        entry["bytes"] = file.bytes;
        entry["min"] = rounded(values.min);
        entry["max"] = rounded(values.max);
        entry["mean"] = rounded(values.sum / count);
        entry["clipped"] = rounded(static_cast<double>(values.clipped) / count);
    }
    return dump({{"files", files},
                 {"backend", source.backend()},
                 {"device", source.device()},
                 {"threads", report.threads},
                 {"timings",
                  {{"compile_ms", milliseconds(timings.compile_seconds)},
                   {"evaluate_ms", milliseconds(report.evaluate_seconds)},
                   {"encode_ms", milliseconds(report.encode_seconds)},
                   {"write_ms", milliseconds(report.write_seconds)},
                   {"total_ms", milliseconds(timings.total_seconds)}}}});
}

std::string plan_as_json(const bake::Job& job) {
    Json files = Json::array();
    job.for_each_file([&](const bake::Target& target, const std::filesystem::path& path) {
        files.push_back(describe(job, target, path));
    });
    return dump({{"files", files}});
}

std::string batch_as_json(const batch::Manifest& manifest, const batch::Plan& plan,
                          double seconds) {
    Json report = {{"rendered", 0},
                   {"up_to_date", 0},
                   {"stale", 0},
                   {"failed", 0},
                   {"total_ms", milliseconds(seconds)},
                   {"jobs", Json::array()}};
    for (std::size_t i = 0; i < plan.size(); ++i) {
        if (plan[i].parts.empty() && !plan[i].failure) continue;
        Json& count = report[std::string(status_of(plan[i]))];
        count = count.get<int>() + 1;
        report["jobs"].push_back(describe(manifest, i, plan[i]));
    }
    return dump(report);
}

std::string phases_as_json(const std::vector<bake::Phases>& rows) {
    Json backends = Json::array();
    for (const bake::Phases& row : rows) {
        backends.push_back({{"backend", row.backend},
                            {"device", row.device},
                            {"start_up_ms", milliseconds(row.start_up)},
                            {"compile_ms", milliseconds(row.compile)},
                            {"evaluate_ms", milliseconds(row.evaluate)},
                            {"read_back_ms", milliseconds(row.read_back)},
                            {"total_ms", milliseconds(row.total())}});
    }
    return dump(backends);
}

std::string findings_as_json(const analyze::Subject& subject,
                             const std::vector<analyze::Findings>& findings) {
    Json channels = Json::array();
    analyze::Verdict worst = analyze::Verdict::flat;
    for (const analyze::Findings& found : findings) {
        channels.push_back(
            describe(analyze::channel_name(channels.size(), findings.size()), found));
        worst = std::max(worst, found.verdict);
    }
    const analyze::Plane& plane = subject.channels[0].first;
    return dump({{"subject", subject.name},
                 {"width", plane.width},
                 {"height", plane.height},
                 {"verdict", name_of(worst)},
                 {"channels", channels}});
}

std::string built_in_presets_as_json() {
    Json presets = Json::array();
    for (const preset::BuiltIn& built_in : preset::built_in_presets()) {
        const preset::Preset preset = preset::read_preset(built_in.source());
        const preset::Canvas& canvas = preset.canvas;
        presets.push_back(
            {{"name", built_in.name},
             {"description", preset.description},
             {"size", std::vector(canvas.size.begin(), canvas.size.begin() + canvas.dimensions)},
             {"frames", canvas.frames},
             {"tile", canvas.tile},
             {"params", names_of(preset.params)},
             {"outputs", names_of(preset.outputs)}});
    }
    return dump(presets);
}

}  // namespace texkiln::cli
