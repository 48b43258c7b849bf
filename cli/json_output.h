// What `--json` prints.
#pragma once

#include <string>
#include <vector>

#include "core/analyze/findings.h"
#include "core/bake/benchmark.h"
#include "core/bake/render.h"
#include "core/batch/plan.h"

namespace texkiln::cli {

struct Timings {
    double compile_seconds;
    double total_seconds;
};

std::string report_as_json(const bake::Job& job, const bake::Report& report,
                           const bake::BandSource& source, const Timings& timings);

/// The files that the job would write.
std::string plan_as_json(const bake::Job& job);

/// What became of each job, or in a dry run how it stands. Other shards' jobs are left out.
std::string batch_as_json(const batch::Manifest& manifest, const batch::Plan& plan, double seconds);

std::string phases_as_json(const std::vector<bake::Phases>& rows);

std::string findings_as_json(const analyze::Subject& subject,
                             const std::vector<analyze::Findings>& findings);

std::string built_in_presets_as_json();

}  // namespace texkiln::cli
