// Compiled once for each instruction set.
#include "core/cpu/lanes.h"
#include "core/cpu/noise_loops.h"
#include "core/kernels/noise.h"

namespace texkiln::cpu::TEXKILN_SIMD {

NoiseRoutines noise(const kernels::NoiseKind& kind) {
    return kernels::with_kernel<Lanes>(
        kind, []<class Kernel>(Kernel) { return NoiseLoops<Lanes, Kernel>::routines(); });
}

}  // namespace texkiln::cpu::TEXKILN_SIMD
