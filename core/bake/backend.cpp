#include "core/bake/backend.h"

#include <algorithm>

#include "core/bake/gpu_source.h"
#include "core/bake/seams.h"
#include "core/bake/threads.h"
#include "core/base/text.h"
#include "core/ir/cost.h"

namespace texkiln::bake {
namespace {

Machine::Backend backend_named(const Argument& argument) {
    const std::string name = lower_case(argument.text);
    if (name == "cpu") return Machine::Backend::cpu;
    if (name == "gpu") return Machine::Backend::gpu;
    if (name == "auto") return Machine::Backend::automatic;
    throw Error(argument.where, "expected cpu, gpu or auto");
}

}  // namespace

Machine::Machine(const MachineRequest& request) : gpus(std::make_shared<GpuContexts>()) {
    if (request.backend) backend = backend_named(*request.backend);
    if (request.device) device = Range{0, 1000, true}.read(*request.device, "device");
    if (request.threads) threads = Range{1, 1024, true}.read(*request.threads, "threads");
    if (request.simd) {
        simd = located(request.simd->where, [&] { return &cpu::simd_named(request.simd->text); });
    }
}

Machine machine_to_render_on(const MachineRequest& request) {
    Machine machine(request);
    if (request.device && machine.backend == Machine::Backend::cpu) {
        throw Error(request.device->where, "the CPU back end has no devices", "add --backend gpu");
    }
    return machine;
}

bool repays_a_gpu(const Job& job, int threads) {
    // The first was measured on one AVX2 core. The others are cautious guesses at a modest GPU.
    constexpr double core_operations_per_second = 7e10;
    constexpr double gpu_operations_per_second = 1e12;
    constexpr double read_back_bytes_per_second = 3e9;
    constexpr double start_up_seconds = 0.4;
    constexpr double compile_seconds_per_operation = 2e-4;

    double code_size = 0;
    for (const ir::Instruction& instruction : job.program.code) {
        code_size += cost_of(job.program, instruction).size;
    }
    double texel_bytes = 0;
    for (const Target& target : job.targets)
        texel_bytes += static_cast<double>(target.spec.pixel_bytes());

    const double texels =
        1.0 * job.region.width * job.region.height * static_cast<double>(job.layers());
    const double on_cpu =
        texels * shared_operations_per_texel(job.program) / core_operations_per_second / threads;
    const double on_gpu =
        start_up_seconds + code_size * compile_seconds_per_operation +
        texels * std::max(operations_per_texel(job.program) / gpu_operations_per_second,
                          texel_bytes / read_back_bytes_per_second);
    return on_gpu < on_cpu;
}

std::unique_ptr<BandSource> open_source(const Job& job, const Machine& machine, bool statistics) {
    check_seams(job, *machine.simd);
    if (machine.backend == Machine::Backend::gpu)
        return gpu_source(job, machine.gpus->get({machine.device}), statistics);
    if (machine.backend == Machine::Backend::automatic &&
        repays_a_gpu(job, thread_count(machine.threads))) {
        try {
            return gpu_source(job, machine.gpus->get({machine.device, /*hardware_only=*/true}),
                              statistics);
        } catch (const gpu::Unavailable&) {
            return cpu_source(job, *machine.simd);
        }
    }
    return cpu_source(job, *machine.simd);
}

}  // namespace texkiln::bake
