#include "core/bake/finite.h"

#include "core/cpu/finite.h"
#include "core/filters/passes.h"

namespace texkiln::bake {

void check_finite(const Job& job, const cpu::Simd& simd, std::int64_t layer,
                  std::span<const float> columns, std::span<const float> rows) {
    const ir::Moment moment = filters::Passes(job.program, simd).with_planes(job.moment(layer));
    cpu::check_finite(job.program, simd, moment, columns, rows);
}

}  // namespace texkiln::bake
