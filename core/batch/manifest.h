// Reads the file that lists a batch's jobs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/batch/order.h"

namespace texkiln::batch {

constexpr std::size_t largest_manifest_bytes = 16 << 20;
constexpr std::size_t most_jobs = 1000000;

/// Jobs count from 0, on through the combinations of each sweep.
class Manifest {
public:
    /// Reads standard input for "-". Outputs go beside the manifest, unless `common` has a folder
    /// for them. Throws an Error for a fault in the whole, but not for one in a job.
    Manifest(const std::string& path, Common common);
    Manifest(const Manifest&) = delete;
    Manifest& operator=(const Manifest&) = delete;

    std::size_t size() const { return size_; }

    /// Empty for standard input.
    const std::filesystem::path& file() const { return file_; }

    /// Throws an Error if the job is malformed.
    Order order(std::size_t job) const;

    /// The object that the job comes from.
    const preset::Json& json(std::size_t job) const { return *entry_of(job).json; }

    std::vector<SweptValue> swept(std::size_t job) const;
    /// How many jobs come from that object.
    double sweep_size(std::size_t job) const { return entry_of(job).sweep.size(); }

    /// "job 3 (seed=2, veins=4)", counting from 1.
    std::string name(std::size_t job) const;

private:
    struct Entry {
        const preset::Json* json;
        std::size_t first_job;
        Sweep sweep;
        std::optional<Error> fault;  ///< In the sweep. The entry then counts as one job.
    };

    void add(const preset::Json& json);
    const Entry& entry_of(std::size_t job) const;

    std::filesystem::path file_;
    Common common_;
    preset::Json root_;
    std::vector<Entry> entries_;
    std::size_t size_ = 0;
};

}  // namespace texkiln::batch
