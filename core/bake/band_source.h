// What a back end gives the render pipeline: the samples of a band of rows.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/bake/job.h"
#include "core/bake/statistics.h"
#include "core/cpu/simd.h"

namespace texkiln::bake {

/// Some whole rows of one layer, for every target.
struct Strip {
    std::int64_t layer = 0;
    int first_row = 0;  ///< Within the job's region.
    int rows = 0;
    std::vector<image::Band> bands;      ///< One for each target, already of the right size.
    std::vector<Statistics> statistics;  ///< Likewise, or empty if they are not wanted.

    /// Makes it the job's strip number `index`, counting on through the layers.
    void assign(const Job& job, std::int64_t index, bool with_statistics);
};

class BandSource {
public:
    virtual ~BandSource() = default;

    virtual std::string backend() const = 0;  ///< "cpu" or "gpu".
    virtual std::string device() const = 0;

    /// Says, before any strip is filled, that only these layers will be asked for, in this order.
    virtual void expect(const std::vector<std::int64_t>& /*layers*/) {}

    /// Fills the strip's bands and statistics, and returns whether all values were finite. Any
    /// thread may call it.
    virtual bool fill(Strip& strip) = 0;
};

/// The job must outlive the source.
std::unique_ptr<BandSource> cpu_source(const Job& job, const cpu::Simd& simd);

}  // namespace texkiln::bake
