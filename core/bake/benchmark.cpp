#include "core/bake/benchmark.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "core/bake/gpu_source.h"
#include "core/bake/threads.h"
#include "core/base/pool.h"
#include "core/base/stopwatch.h"
#include "core/filters/passes.h"
#include "core/gpu/storer.h"

namespace texkiln::bake {

namespace {

Phases time_on_these_threads(const Job& job, const cpu::Simd& simd) {
    Stopwatch clock;
    const int threads = thread_count(0);
    tbb::parallel_for(0, threads, [](int) {});
    Phases phases = {"cpu",
                     fmt::format("{}, {} thread{}", simd.name, threads, threads == 1 ? "" : "s"),
                     clock.lap()};

    const std::unique_ptr<BandSource> source = cpu_source(job, simd);
    phases.compile = clock.lap();

    Pool<Strip> strips;
    tbb::parallel_for(std::int64_t{0}, job.bands_per_layer() * job.layers(),
                      [&](std::int64_t index) {
                          const std::shared_ptr<Strip> strip = strips.borrow();
                          strip->assign(job, index, /*with_statistics=*/false);
                          source->fill(*strip);
                      });
    phases.evaluate = clock.lap();
    return phases;
}

}  // namespace

Phases time_cpu(const Job& job, const Machine& machine) {
    Phases phases;
    with_threads(machine.threads, [&] { phases = time_on_these_threads(job, *machine.simd); });
    return phases;
}

Phases time_gpu(const Job& job, const Machine& machine) {
    Stopwatch clock;
    const std::unique_ptr<gpu::Device> device = gpu::open_device({machine.device});
    Phases phases = {"gpu", device->info().renderer, clock.lap()};

    // Drivers finish compiling at the first dispatch, so one texel counts as part of it.
    const Region& region = job.region;
    gpu::Runner runner(*device, job.program, stores_for(job), region.width, region.height);
    image::Bytes samples;
    gpu::Storer storer(*device);
    filters::Passes passes(job.program, *machine.simd, std::ref(storer));
    phases.compile = clock.lap();
    const ir::Moment first = passes.with_planes(job.moment(0));
    phases.evaluate = clock.lap();
    runner.submit(first, {region.x, region.y, 1, 1});
    runner.collect(samples);
    phases.compile += clock.lap();

    for (std::int64_t layer = 0; layer < job.layers(); ++layer) {
        for (int y = 0; y < region.height; y += runner.rows_per_batch()) {
            runner.compute(passes.with_planes(job.moment(layer)),
                           {region.x, region.y + y, region.width,
                            std::min(runner.rows_per_batch(), region.height - y)});
            device->gl().finish();
            phases.evaluate += clock.lap();
            runner.start_read_back();
            runner.collect(samples);
            phases.read_back += clock.lap();
        }
    }
    return phases;
}

}  // namespace texkiln::bake
