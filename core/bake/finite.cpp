#include "core/bake/finite.h"

#include "core/cpu/finite.h"
#include "core/cpu/interpreter.h"
#include "core/filters/passes.h"

namespace texkiln::bake {

void check_finite(const Job& job, const cpu::Simd& simd, std::int64_t layer,
                  std::span<const float> columns, std::span<const float> rows) {
    const ir::Moment moment = filters::Passes(job.program, simd).with_planes(job.moment(layer));
    cpu::check_finite(job.program, simd, moment, columns, rows);
}

void refuse_not_finite(const Job& job, const Strip& strip) {
    // A GPU reports for a whole batch, so the bad texel may lie further down.
    const Region& region = job.region;
    check_finite(job, cpu::simd_named("auto"), strip.layer, cpu::indices(region.x, region.width),
                 cpu::indices(region.y + strip.first_row, region.height - strip.first_row));
    throw Error("an output is not a finite number on this back end");
}

}  // namespace texkiln::bake
