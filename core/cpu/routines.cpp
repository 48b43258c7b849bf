// Compiled once for each instruction set.
#include "core/cpu/routines.h"

#include "core/cpu/fetch_loops.h"
#include "core/cpu/lanes.h"
#include "core/cpu/pack_loops.h"
#include "core/cpu/pointwise_loops.h"

namespace texkiln::cpu::TEXKILN_SIMD {

NoiseRoutines noise(const kernels::NoiseKind& kind);

namespace {

PointwiseRoutine pointwise(ir::Op op) {
    return ir::with_formula<Lanes>(op, []<class Formula>(Formula) -> PointwiseRoutine {
        return pointwise_loop<Lanes, Formula>;
    });
}

constexpr auto identity = [](Lanes::F a) { return a; };

}  // namespace

extern const Routines routines;
const Routines routines = {
    .pointwise = pointwise,
    .noise = noise,
    .copy = pointwise_loop<Lanes, std::remove_const_t<decltype(identity)>>,
    .load = load_loop<Lanes>,
    .fetch = FetchLoops<Lanes>::general,
    .fetch_in_rows = FetchLoops<Lanes>::in_rows,
    .pack = PackLoops<Lanes>::pack,
};

}  // namespace texkiln::cpu::TEXKILN_SIMD
