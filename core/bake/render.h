// Runs a job: bands are evaluated and encoded in parallel, and written in order.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "core/bake/backend.h"
#include "core/bake/band_source.h"
#include "core/bake/job.h"

namespace texkiln::bake {

struct RenderOptions {
    bool statistics = false;  ///< Whether to measure the values, which takes a little time.
    /// The first layer of each file to write, in order. All of them if empty.
    std::vector<std::int64_t> first_layers;
    std::function<void(double share_done)> progress;
    std::function<void()> committed;  ///< Called each time that a file of every target is in place.
};

struct WrittenFile {
    std::filesystem::path path;
    const Target* target;
    std::uint64_t bytes;
    Statistics statistics;
};

struct Report {
    std::vector<WrittenFile> files;
    int threads = 1;
    /// Summed over all threads.
    double evaluate_seconds = 0;
    double encode_seconds = 0;
    double write_seconds = 0;
};

/// It uses as many threads as the caller has. Each file appears whole or not at all. Throws an
/// Error if one fails or a value is not finite.
Report render(const Job& job, BandSource& source, const RenderOptions& options);

}  // namespace texkiln::bake
