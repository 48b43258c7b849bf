#include "core/batch/collisions.h"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

namespace texkiln::batch {
namespace {

namespace fs = std::filesystem;

/// Gives a file one name, whatever links and dots lead to it. It need not exist.
class Names {
public:
    std::string of(fs::path path) {
        constexpr int most_links = 40;
        std::error_code failed;
        for (int i = 0; i < most_links && fs::is_symlink(path, failed); ++i) {
            path = path.parent_path() / fs::read_symlink(path, failed);
        }
        const auto [entry, is_new] = folders_.try_emplace(path.parent_path());
        if (is_new) {
            const fs::path folder = fs::current_path() / path.parent_path();
            const fs::path resolved = fs::weakly_canonical(folder, failed);
            entry->second = (failed ? folder : resolved) / "";
        }
        return entry->second + path.filename().native();
    }

private:
    std::unordered_map<std::string, std::string> folders_;
};

Span out_span(const Manifest& manifest, std::size_t job) {
    const preset::Json* const out = manifest.json(job).find("out");
    return out != nullptr ? out->span : manifest.json(job).span;
}

Error written_twice(const Manifest& manifest, std::size_t first, std::size_t second,
                    const std::string& file) {
    const bool one_sweep = first != second && &manifest.json(first) == &manifest.json(second);
    return {out_span(manifest, second),
            fmt::format("{} and {} would both write '{}'", manifest.name(first),
                        manifest.name(second), file),
            one_sweep ? "put each swept name in the path, as in \"out/a_{seed}.png\""
                      : "give each job an \"out\" of its own"};
}

}  // namespace

void check_for_collisions(const Manifest& manifest, const Plan& plan,
                          const std::optional<Argument>& depfile) {
    Names names;
    std::unordered_set<std::string> read;
    if (!manifest.file().empty()) read.insert(names.of(manifest.file()));
    std::unordered_set<const Input*> seen;
    for (const PlannedJob& job : plan) {
        for (const auto& input : job.inputs) {
            if (seen.insert(input.get()).second) read.insert(names.of(input->path));
        }
    }

    std::unordered_map<std::string, std::size_t> writers;
    const auto add = [&](const std::string& file, std::size_t job) {
        std::string name = names.of(file);
        if (read.contains(name)) {
            throw Error(
                out_span(manifest, job),
                fmt::format("{} would replace '{}', which this batch reads", manifest.name(job),
                            file),
                "jobs run in any order, so a job that reads another's output needs a later batch");
        }
        const auto [writer, is_first] = writers.emplace(std::move(name), job);
        if (!is_first) throw written_twice(manifest, writer->second, job, file);
    };
    for (std::size_t job = 0; job < plan.size(); ++job) {
        for (const Part& part : plan[job].parts) {
            for (const std::string& file : part.files) add(file, job);
        }
        if (!plan[job].depfile.empty()) add(plan[job].depfile, job);
    }
    if (depfile && writers.contains(names.of(depfile->text))) {
        throw Error(depfile->where, fmt::format("the depfile would replace '{}'", depfile->text));
    }
}

}  // namespace texkiln::batch
