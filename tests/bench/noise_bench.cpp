// Times noise evaluation beside FastNoise2, on one thread, from the graph to floats in memory.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/compile/lowering.h"
#include "core/cpu/interpreter.h"
#include "core/preset/preset.h"
#include "tests/bench/fastnoise.h"
#include "tests/bench/timing.h"

namespace texkiln::bench {
namespace {

enum class Variant { plain, tiling, warped };

struct Work {
    std::string_view type;
    std::string_view peer_type;
    int dimensions;
    int octaves;
    Variant variant = Variant::plain;
};

struct Scale {
    int image;   ///< The side of an image.
    int volume;  ///< That of a volume, for three and four dimensions.
    int cells;   ///< Across an image. A volume has half as many.
};

constexpr std::array<Scale, 2> scales = {
    {{.image = 250, .volume = 48, .cells = 5}, {.image = 2000, .volume = 120, .cells = 9}}};
constexpr int seed = 20411;
constexpr float warp_amount = 0.1F;

constexpr std::array<Work, 15> works = {{
    {"perlin", "Perlin", 2, 1},
    {"perlin", "Perlin", 2, 6},
    {"perlin", "Perlin", 2, 6, Variant::tiling},
    {"perlin", "Perlin", 2, 6, Variant::warped},
    {"perlin", "Perlin", 3, 4},
    {"perlin", "Perlin", 4, 4},
    {"value", "Value", 2, 6},
    {"value", "Value", 3, 4},
    {"value", "Value", 4, 4},
    {"simplex", "Simplex", 2, 6},
    {"simplex", "Simplex", 3, 4},
    {"simplex", "Simplex", 4, 4},
    {"worley", "CellularDistance", 2, 3},
    {"worley", "CellularDistance", 3, 3},
    {"worley", "CellularDistance", 4, 2},
}};

std::string preset_for(const Work& work, int side, double cells) {
    std::string pushes;
    for (int axis = 0; axis < 2 && work.variant == Variant::warped; ++axis) {
        pushes += fmt::format(
            R"(, "{}": {{"type": "value", "frequency": {}, "signed": true, "seed": {}}})",
            "uv"[axis], cells, axis + 1);
    }
    return fmt::format(
        R"json({{"size": [{0}, {0}{1}], "seed": {2}, "tile": {3}, "outputs": {{"out": "{4}"}}, "nodes": {{
            "noise": {{"type": "{5}", "frequency": {6}, "octaves": {7}, "at": "{8}"}}{9}}}}})json",
        side, work.dimensions > 2 ? fmt::format(", {}", side) : "", seed,
        work.variant == Variant::tiling,
        work.variant == Variant::warped ? fmt::format("noise(p + {} * vec2(u, v))", warp_amount)
                                        : "noise",
        work.type, cells, work.octaves, work.dimensions == 4 ? "vec4(p, 0)" : "p", pushes);
}

void generate(const std::string& text, const cpu::Simd& simd, float* out) {
    const compile::Graph graph =
        compile::make_graph(preset::read_preset(std::make_shared<Source>(Source{"bench", text})));
    compile::Lowering lowering(graph);
    const ir::Program program = lowering.program(lowering.output(0).parts());
    cpu::Interpreter interpreter(program, simd);
    const std::size_t side = graph.canvas.size[0];
    const std::vector<float> indices = cpu::indices(0, static_cast<int>(side));
    for (int slice = 0; slice < graph.canvas.size[2]; ++slice, out += side * side) {
        interpreter.run({.seed = seed, .slice = static_cast<float>(slice)}, indices, indices,
                        [&](cpu::Interpreter::Tiles tiles, int x, int y, cpu::Area area) {
                            simd.routines->pack(tiles, area, image::Depth::f32,
                                                reinterpret_cast<std::uint8_t*>(out + y * side + x),
                                                side * sizeof(float));
                        });
    }
}

FastNoise::Node peer_graph(const FastNoise& peer, const Work& work, int side, double cells) {
    const auto feature_size = static_cast<float>(side / cells);
    FastNoise::Node node = peer.make(work.peer_type);
    peer.set(node, "Feature Scale", feature_size);
    const auto wrap_in = [&](std::string_view type) {
        FastNoise::Node outer = peer.make(type);
        peer.set_source(outer, node);
        node = outer;
    };
    if (work.octaves > 1) {
        wrap_in("FractalFBm");
        peer.set(node, "Octaves", work.octaves);
    }
    if (work.variant == Variant::warped) {
        wrap_in("DomainWarpGradient");
        peer.set(node, "Feature Scale", feature_size);
        peer.set(node, "Warp Amplitude", warp_amount * static_cast<float>(side));
    }
    return node;
}

std::string measure(const Work& work, const Scale& scale, const FastNoise& peer,
                    const cpu::Simd& simd) {
    const bool volume = work.dimensions > 2;
    const int side = volume ? scale.volume : scale.image;
    const double cells = volume ? scale.cells / 2.0 : scale.cells;
    const std::size_t samples = std::size_t{1} * side * side * (volume ? side : 1);
    std::vector<float> out(samples);
    const std::string preset = preset_for(work, side, cells);
    const FastNoise::Node node = peer_graph(peer, work, side, cells);

    const auto theirs = [&] {
        if (work.variant == Variant::tiling) {
            return peer.generate_tiling(node, out.data(), side, side, seed);
        }
        peer.generate(node, out.data(), {side, side, volume ? side : 0, work.dimensions / 4}, seed);
    };
    const Race times = race([&] { generate(preset, simd, out.data()); }, theirs);
    const double millions = static_cast<double>(samples) / 1e6;
    return fmt::format("{:.0f} / {:.0f} | {:.1f}x", millions / times.ours, millions / times.theirs,
                       times.theirs / times.ours);
}

void run(const std::string& library, const cpu::Simd& simd) {
    const FastNoise peer(library, simd.name);
    fmt::print("Million samples a second with {}: texkiln / FastNoise2\n\n", simd.name);
    fmt::print("| Noise | Octaves | Small | Ratio | Large | Ratio |\n|---|---|---|---|---|---|\n");
    for (const Work& work : works) {
        constexpr std::array variants = {"", ", tiling", ", warped"};
        fmt::print("| `{}` {}D{} | {} | {} | {} |\n", work.type, work.dimensions,
                   variants[static_cast<int>(work.variant)], work.octaves,
                   measure(work, scales[0], peer, simd), measure(work, scales[1], peer, simd));
    }
}

}  // namespace
}  // namespace texkiln::bench

int main(int argc, char** argv) {
    if (argc < 2 || argc > 3) {
        std::fputs("usage: noise_bench PATH/libFastNoise.so [avx512|avx2|neon]\n", stderr);
        return 2;
    }
    try {
        texkiln::bench::run(argv[1], texkiln::cpu::simd_named(argc > 2 ? argv[2] : "auto"));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "noise_bench: %s\n", error.what());
        return 1;
    }
}
