// Compiled once for each instruction set, with TEXKILN_SIMD as its name. Everything emitted here
// must depend on the lane type: the linker could hand any other inline function to every CPU.
#include "core/cpu/routines.h"

#include "core/cpu/noise_loops.h"
#include "core/cpu/pack_loops.h"
#include "core/cpu/pointwise_loops.h"
#include "core/kernels/noise.h"

#ifdef TEXKILN_HIGHWAY_TARGET
#include "core/cpu/highway_lanes.h"
static_assert(HWY_TARGET == TEXKILN_HIGHWAY_TARGET, "the compiler flags select another target");
#else
#include "core/kernels/scalar_lanes.h"
#endif

namespace texkiln::cpu::TEXKILN_SIMD {
namespace {

#ifndef TEXKILN_HIGHWAY_TARGET
using kernels::scalar::Lanes;
#endif

PointwiseRoutine pointwise(ir::Op op) {
    return ir::with_formula<Lanes>(op, []<class Formula>(Formula) -> PointwiseRoutine {
        return pointwise_loop<Lanes, Formula>;
    });
}

NoiseRoutines noise(const kernels::NoiseKind& kind) {
    return kernels::with_kernel<Lanes>(
        kind, []<class Kernel>(Kernel) { return NoiseLoops<Lanes, Kernel>::routines(); });
}

constexpr auto identity = [](Lanes::F a) { return a; };

}  // namespace

extern const Routines routines;
const Routines routines = {
    .pointwise = pointwise,
    .noise = noise,
    .copy = pointwise_loop<Lanes, std::remove_const_t<decltype(identity)>>,
    .pack = PackLoops<Lanes>::pack,
};

}  // namespace texkiln::cpu::TEXKILN_SIMD
