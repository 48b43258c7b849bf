// Chooses where a job is evaluated.
#pragma once

#include <memory>
#include <optional>

#include "core/bake/band_source.h"
#include "core/base/argument.h"

namespace texkiln::bake {

class GpuContexts;

/// How a user asks for the work to be done, as it was typed.
struct MachineRequest {
    std::optional<Argument> backend;
    std::optional<Argument> device;
    std::optional<Argument> threads;
    std::optional<Argument> simd;
};

struct Machine {
    enum class Backend { cpu, gpu, automatic };

    /// Throws an Error for a bad value.
    explicit Machine(const MachineRequest& request);

    Backend backend = Backend::cpu;
    std::optional<int> device;
    int threads = 0;  ///< 0 is one for each core.
    const cpu::Simd* simd = &cpu::simd_named("auto");
    std::shared_ptr<GpuContexts> gpus;  ///< Machines that share this open each GPU once.
};

/// Throws an Error for a bad value, or for a device that would go unused.
Machine machine_to_render_on(const MachineRequest& request);

/// Whether a hardware GPU should finish sooner than this many threads, start-up included.
bool repays_a_gpu(const Job& job, int threads);

/// Throws an Error if the job has a seam, and gpu::Unavailable if the machine demands a GPU and
/// there is none.
std::unique_ptr<BandSource> open_source(const Job& job, const Machine& machine, bool statistics);

}  // namespace texkiln::bake
