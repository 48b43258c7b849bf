// Works out, without writing anything, which files each job makes and which of them are stale.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/bake/depfile.h"
#include "core/base/file_stamp.h"
#include "core/batch/ledger.h"
#include "core/batch/manifest.h"

namespace texkiln::batch {

/// One of several shares of the work.
struct Shard {
    Shard() = default;

    /// From "K/N", where K counts from 1.
    explicit Shard(const Argument& argument);

    std::size_t index = 0;  ///< From 0.
    std::size_t count = 1;
};

struct Input {
    std::filesystem::path path;
    FileStamp stamp;  ///< From before it was read.
    Digest content;
};

/// The files that a job writes together: one for each output, of the same frames and slices.
struct Part {
    std::int64_t first_layer;
    std::vector<std::string> files;
    bool stale = true;
    bool written = false;
};

struct Failure {
    std::vector<Diagnostic> diagnostics;
    bool lacks_gpu = false;

    /// Of the exception that is being handled.
    static Failure current();
};

struct PlannedJob {
    std::optional<Failure> failure;
    std::vector<Part> parts;  ///< Those of this shard.
    std::vector<std::shared_ptr<const Input>> inputs;
    std::string depfile;  ///< Empty unless it has its own.
    Digest recipe = 0;    ///< Of everything that decides its bytes.
    std::shared_ptr<Ledger> ledger;
    double texels_per_part = 0;
    double texels_per_frame = 0;

    /// Whether a file of the part is missing, altered or made from something else.
    bool is_stale(const Part& part) const;

    bake::Paths output_paths() const;
    bake::Paths input_paths() const;
};

/// One for each job of the manifest.
using Plan = std::vector<PlannedJob>;

/// Shards take the parts of all jobs in turn. Under `force`, every part is stale. A bad job gets a
/// failure, in every shard. Throws an Error if any files would collide, the batch's own `depfile`
/// among them.
Plan make_plan(const Manifest& manifest, const Shard& shard, bool force,
               const std::optional<Argument>& depfile = {});

}  // namespace texkiln::batch
