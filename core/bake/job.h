// A request made ready: one program, and the files that its results go to.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/bake/layout.h"
#include "core/bake/request.h"
#include "core/compile/graph.h"
#include "core/image/writer.h"
#include "core/ir/program.h"

namespace texkiln::bake {

constexpr std::int64_t most_files = 2000000;  ///< Of a job, and of a batch.

struct Region {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// An output that the job writes.
struct Target {
    int output;            ///< Indexes the graph's outputs.
    int first_result;      ///< Its channels are the program's results from here on.
    image::FileSpec spec;  ///< Of its layers, before any atlas.
};

struct Job {
    compile::Graph graph;
    ir::Program program;
    std::vector<Target> targets;
    Region region;
    Layout layout;

    /// A layer is one slice of one frame. They count through the slices first.
    std::int64_t layers() const;
    std::int64_t layers_per_file() const;
    std::int64_t files() const { return layers() / layers_per_file() * std::ssize(targets); }

    /// These depend on the width alone, since the bytes of a file depend on where its bands end.
    int rows_per_band() const;
    std::int64_t bands_per_layer() const { return (region.height - 1) / rows_per_band() + 1; }

    ir::Moment moment(std::int64_t layer) const;

    const std::string& name(const Target& target) const {
        return graph.outputs[target.output].name;
    }
    std::filesystem::path path(const Target& target, std::int64_t layer) const;

    /// Calls `visit(target, path)` for each file, in the order of writing.
    template <class Visit>
    void for_each_file(Visit&& visit) const {
        for (std::int64_t layer = 0; layer < layers(); layer += layers_per_file()) {
            for (const Target& target : targets) visit(target, path(target, layer));
        }
    }
};

/// Reads, checks and compiles. Throws an Error for anything that can be found without evaluating.
Job make_job(const Request& request);

/// Likewise, for samples that go to no file. Every type and depth will do.
Job make_job_in_memory(Request request);

}  // namespace texkiln::bake
