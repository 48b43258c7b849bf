// Times the generated shader for six octaves of Perlin noise beside a hand-tuned one, from the
// first dispatch until the floats are in the GPU's memory.
#include <fmt/format.h>

#include "core/gpu/runner.h"
#include "tests/bench/timing.h"
#include "tests/gpu/run_shader.h"
#include "tests/support/evaluate.h"

namespace texkiln::bench {
namespace {

/// A noise of the same quality, with all that a person can do and the generator cannot: the seed,
/// the frequencies and the size are constants, and the gradients are never formed as vectors.
constexpr std::string_view hand_tuned = R"(
layout(local_size_x = 32, local_size_y = 8) in;
layout(r32f, binding = 0) writeonly uniform imageBuffer values;

float corner(uint key, float x, float y) {
    uint h = key * 0x7FEB352Du;
    return uintBitsToFloat((h & 0x80800000u) ^ 0x3F000000u) * x +
           uintBitsToFloat(((h + 0x40000000u) & 0x80800000u) ^ 0x3F800000u) * y;
}

float octave(vec2 p, uint seed) {
    vec2 cell = floor(p);
    vec2 f = p - cell;
    vec2 g = f - 1.0;
    uvec2 a = uvec2(ivec2(cell)) * uvec2(0x9E3779B1u, 0xC13FA9A9u) + seed;
    uvec2 b = a + uvec2(0x9E3779B1u, 0xC13FA9A9u);
    a ^= a >> 15;
    b ^= b >> 15;
    vec2 w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float n00 = corner(a.x ^ a.y, f.x, f.y);
    float n01 = corner(a.x ^ b.y, f.x, g.y);
    float top = n00 + (corner(b.x ^ a.y, g.x, f.y) - n00) * w.x;
    float bottom = n01 + (corner(b.x ^ b.y, g.x, g.y) - n01) * w.x;
    return top + (bottom - top) * w.y;
}

void main() {
    vec2 p = (vec2(gl_GlobalInvocationID.xy) + 0.5) * (9.0 / SIDE);
    float sum = 0.5 +
        0.33612 * octave(p + 0.31, 0x1F3A92C5u) + 0.16806 * octave(p * 2.0 + 0.77, 0x8D11E7B3u) +
        0.08403 * octave(p * 4.0 + 0.19, 0x52C4A609u) + 0.04201 * octave(p * 8.0 + 0.58, 0xE97B304Du) +
        0.02101 * octave(p * 16.0 + 0.93, 0x36D8F171u) + 0.01050 * octave(p * 32.0 + 0.42, 0xA45E6C2Fu);
    imageStore(values, int(gl_GlobalInvocationID.y * SIDE + gl_GlobalInvocationID.x), vec4(sum));
}
)";

void generate(gpu::Runner& runner, int side) {
    const int rows = runner.rows_per_batch();
    for (int y = 0; y < side; y += rows) runner.compute({}, {0, y, side, std::min(rows, side - y)});
    test::test_device().gl().finish();
}

void compare(int side) {
    const test::Compiled compiled = test::compile_text(
        test::preset_of(fmt::format(R"("size": {})", side),
                        R"("n": {"type": "perlin", "frequency": 9, "octaves": 6})"));
    gpu::Runner runner(test::test_device(), compiled.program, {{0, 1, image::Depth::f32}}, side,
                       side);
    test::PlainShader theirs(fmt::format("#version 430\n#define SIDE {}u\n{}", side, hand_tuned),
                             std::size_t{1} * side * side);
    const Race times =
        race([&] { generate(runner, side); }, [&] { theirs.dispatch(side / 32, side / 8); });
    fmt::print("| {}² | {:.1f} ms | {:.1f} ms | {:.2f}x |\n", side, times.ours * 1e3,
               times.theirs * 1e3, times.ours / times.theirs);
}

}  // namespace
}  // namespace texkiln::bench

int main() {
    try {
        fmt::print("{}\n\n| Size | Generated | Hand-tuned | Time taken |\n|---|---|---|---|\n",
                   texkiln::test::test_device().info().renderer);
        for (const int side : {480, 1600, 4000}) texkiln::bench::compare(side);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "gpu_bench: %s\n", error.what());
        return 1;
    }
}
