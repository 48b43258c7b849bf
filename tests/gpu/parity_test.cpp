#include <doctest/doctest.h>

#include <cmath>
#include <cstring>

#include "core/filters/passes.h"
#include "core/gpu/storer.h"
#include "core/preset/library.h"
#include "tests/gpu/run_shader.h"
#include "tests/support/evaluate.h"
#include "tests/support/examples.h"
#include "tests/support/random_examples.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

std::vector<gpu::Store> float_planes(const ir::Program& program) {
    std::vector<gpu::Store> stores;
    stores.reserve(program.results.size());
    for (int i = 0; i < std::ssize(program.results); ++i)
        stores.push_back({i, 1, image::Depth::f32});
    return stores;
}

std::vector<Plane> run_on_gpu(gpu::Runner& runner, const Compiled& compiled,
                              const ir::Moment& moment) {
    const auto [width, height, depth] = compiled.canvas.size;
    runner.submit(moment, {0, 0, width, height});
    image::Bytes bytes;
    REQUIRE(runner.collect(bytes));
    std::vector<Plane> planes(compiled.program.results.size(), Plane(width * height));
    for (std::size_t i = 0; i < planes.size(); ++i) {
        std::memcpy(planes[i].data(), bytes.data() + runner.offset_of(i, planes[i].size()),
                    planes[i].size() * sizeof(float));
    }
    return planes;
}

/// The share of texels at which any channel differs by more than `tolerance`.
double share_apart(const Compiled& compiled, double tolerance) {
    gpu::Runner runner(test_device(), compiled.program, float_planes(compiled.program),
                       compiled.canvas.size[0], compiled.canvas.size[1]);
    gpu::Storer storer(test_device());
    double worst = 0;
    // The one compiled shader serves another seed, frame and origin too.
    for (const ir::Moment& moment : {compiled.moment(), ir::Moment{99, {0.5, 0.25, 0}, 1, 0}}) {
        filters::Passes passes(compiled.program, cpu::simd_named("auto"), std::ref(storer));
        const std::vector<Plane> cpu = compiled.evaluate(moment);
        const std::vector<Plane> gpu = run_on_gpu(runner, compiled, passes.with_planes(moment));
        double apart = 0;
        for (std::size_t i = 0; i < cpu[0].size(); ++i) {
            bool close = true;
            for (std::size_t c = 0; c < cpu.size(); ++c) {
                close = close && std::abs(cpu[c][i] - gpu[c][i]) <=
                                     tolerance * std::max(std::abs(cpu[c][i]), 1.0F);
            }
            apart += close ? 0 : 1;
        }
        worst = std::max(worst, apart / static_cast<double>(cpu[0].size()));
    }
    return worst;
}

}  // namespace

TEST_CASE("every node, function and built-in preset agrees between the CPU and the GPU") {
    struct Row {
        Compiled compiled;
        std::string label;
        double tolerance;
        double share_allowed;
    };
    std::vector<Row> rows;
    for (const Example& example : node_examples()) {
        rows.push_back({compile_text(example.preset), example.preset,
                        example.kind == Kind::hash ? 0 : 1e-5,
                        example.kind == Kind::stepped ? 0.001 : 0});
    }
    for (const preset::BuiltIn& preset : preset::built_in_presets()) {
        rows.push_back({compile_text(std::string(preset.text), "160"), std::string(preset.name),
                        1.0 / 255, 0.001});
    }
    for (const Row& row : rows) {
        CAPTURE(row.label);
        CHECK(share_apart(row.compiled, row.tolerance) <= row.share_allowed);
    }
}

TEST_CASE("random graphs agree too") {
    // A sample of those that the CPU's tests use, since each takes a shader or several.
    for (int seed = 0; seed < 2 * seeds_for_every_node(); seed += 7) {
        const std::string preset = random_graph(seed).preset;
        CAPTURE(preset);
        CHECK(share_apart(compile_text(preset), 1e-3) <= 0.01);
    }
}

TEST_CASE("noise a billion units out agrees too") {
    CHECK(share_apart(
              compile_text(preset_of(R"("size": 64, "origin": [1e9, -1e9])",
                                     R"("n": {"type": "perlin", "octaves": 6, "frequency": 7.3})")),
              1e-5) == 0);
}

TEST_CASE("a program with more loops and uniforms than one shader may have runs in stages") {
    // In one shader, the wide searches of these 1,152 octaves would pass llvmpipe's cap on loops.
    std::string nodes = R"j("w": {"type": "white"}, "n0": "w", "q": "vec3(random(pixel), p) * 9")j";
    for (int i = 1; i <= 36; ++i) {
        nodes += fmt::format(
            R"(, "a{0}": {{"type": "worley", "feature": "f2", "metric": "manhattan", "at": "q",
                                  "octaves": 32, "lacunarity": 1, "gain": 1, "seed": {0}}}, "n{0}": "n{1} + a{0}")",
            i, i - 1);
    }
    const Compiled compiled =
        compile_text(preset_of(R"("size": [40, 9])", nodes, "vec2(n36 / 20, w)"));
    const gpu::ComputeShaders shaders =
        write_compute_shaders(compiled.program, float_planes(compiled.program));
    CHECK(shaders.stages.size() > 1);
    for (const gpu::Stage& stage : shaders.stages)
        CHECK(stage.table.rows() <= gpu::most_table_rows);
    CHECK(share_apart(compiled, 1e-5) == 0);
}
