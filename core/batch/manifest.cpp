#include "core/batch/manifest.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/preset/library.h"

namespace texkiln::batch {

using preset::Json;

Manifest::Manifest(const std::string& path, Common common)
    : file_(path == "-" ? "" : path),
      common_(std::move(common)),
      root_(preset::parse_json(preset::read_text(path, largest_manifest_bytes, "a manifest"))) {
    common_.input_folder = file_.parent_path();
    if (common_.output_folder.empty()) common_.output_folder = common_.input_folder;

    const Json* const jobs = root_.is(Json::Kind::object) ? root_.find("jobs") : nullptr;
    if (jobs == nullptr) {
        throw Error(root_.span, "a manifest is an object with a list of 'jobs'",
                    R"(write {"jobs": [{"preset": "marble", "out": "out/"}]})");
    }
    root_.allow_only(std::array<std::string_view, 2>{"jobs", "description"}, "a manifest");
    for (const Json& json : jobs->as_array()) add(json);
}

void Manifest::add(const Json& json) {
    Entry entry = {&json, size_};
    try {
        if (const Json* const sweep = json.find("sweep")) entry.sweep = Sweep(*sweep);
    } catch (const Error& error) {
        entry.fault = error;
    }
    const double total = static_cast<double>(size_) + entry.sweep.size();
    if (total > most_jobs) {
        throw Error(
            json.span,
            fmt::format("this makes {:.10g} jobs, and a batch may have {}", total, most_jobs),
            "shorten the sweep, or split the manifest");
    }
    size_ = static_cast<std::size_t>(total);
    entries_.push_back(std::move(entry));
}

const Manifest::Entry& Manifest::entry_of(std::size_t job) const {
    return *std::prev(std::ranges::upper_bound(entries_, job, {}, &Entry::first_job));
}

std::vector<SweptValue> Manifest::swept(std::size_t job) const {
    const Entry& entry = entry_of(job);
    return entry.sweep.at(job - entry.first_job);
}

Order Manifest::order(std::size_t job) const {
    const Entry& entry = entry_of(job);
    if (entry.fault) throw Error(*entry.fault);
    return {*entry.json, swept(job), common_};
}

std::string Manifest::name(std::size_t job) const {
    std::vector<std::string> values;
    for (const SweptValue& value : swept(job)) values.push_back(value.name + "=" + value.text);
    if (values.empty()) return fmt::format("job {}", job + 1);
    return fmt::format("job {} ({})", job + 1, fmt::join(values, ", "));
}

}  // namespace texkiln::batch
