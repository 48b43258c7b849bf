// Times the distribution methods, the generator beside its serial loop, and the terrain beside a
// JavaScript loop. It needs `node` on the path.
#include <fmt/format.h>

#include <cstdio>

#include "core/bake/benchmark.h"
#include "core/bake/render.h"
#include "core/bake/threads.h"
#include "tests/bench/timing.h"
#include "tests/image/scratch_folder.h"
#include "tests/support/evaluate.h"

namespace texkiln::bench {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

double median_of(int rounds, const std::function<double()>& measure) {
    std::vector<double> times(rounds);
    std::ranges::generate(times, measure);
    std::ranges::sort(times);
    return times[rounds / 2];
}

bake::Machine machine_with(int threads) {
    return bake::Machine({.threads = Argument("--threads", fmt::to_string(threads))});
}

void distributions() {
    const test::ScratchFolder folder;
    const auto nanoseconds = [&](const std::string& method) {
        // Eight in a chain, so that making the input and storing the result count for little.
        std::string nodes = R"("n0": {"type": "white"})";
        for (int i = 1; i <= 8; ++i) {
            nodes += fmt::format(
                R"(, "n{}": {{"type": "distribution", "in": "n{}", "scale": 7.3, "method": "{}"}})",
                i, i - 1, method);
        }
        const std::string path = folder / "a.json";
        fmt::print(File(std::fopen(path.c_str(), "w"), std::fclose).get(), "{}",
                   test::preset_of(R"("size": 2000)", nodes, "n8"));
        const bake::Job job = bake::make_job({.preset = path});
        const double per_value = 1e9 / (2000 * 2000 * 8);
        return std::array{
            median_of(9, [&] { return time_cpu(job, machine_with(1)).evaluate; }) * per_value,
            median_of(5, [&] { return time_gpu(job, machine_with(1)).evaluate; }) * per_value};
    };
    fmt::print("| asin, by | One CPU thread | GPU |\n|---|---|---|\n");
    for (const char* method : {"exact", "table", "curve"}) {
        fmt::print("| `{}` | {:.2f} ns |\n", method, fmt::join(nanoseconds(method), " ns | "));
    }
}

void generator() {
    constexpr int frames = 30;
    const bake::Job job =
        bake::make_job({.preset = "lcg-static",
                        .overrides = {.size = Argument("", "1920x1080"),
                                      .frames = Argument("", fmt::to_string(frames))},
                        .out = Argument("", "/dev/null"),
                        .format = Argument("", "raw"),
                        .depth = Argument("", "8")});
    const File sink(std::fopen("/dev/null", "w"), std::fclose);
    std::vector<std::uint32_t> pixels(1920 * 1080);
    const auto serial = [&] {
        std::uint32_t state = 12345;
        for (int frame = 0; frame < frames; ++frame) {
            for (std::uint32_t& pixel : pixels) pixel = state = 1103515245U * state + 1;
            std::fwrite(pixels.data(), 4, pixels.size(), sink.get());
        }
    };
    for (const int threads : {1, 2}) {
        const auto ours = [&] { render(job, *cpu_source(job, cpu::simd_named("auto")), {}); };
        const Race times = race([&] { bake::with_threads(threads, ours); }, serial);
        fmt::print(
            "| `lcg-static`, 1920x1080 | {} | {:.2f} ms | {:.2f} ms, serial C++ | {:.1f}x |\n",
            threads, times.ours * 1e3 / frames, times.theirs * 1e3 / frames,
            times.theirs / times.ours);
    }
}

void terrain() {
    double theirs = 0;
    const File node(popen("node '" TEXKILN_SOURCE_DIR "/tests/bench/terrain.js'", "r"), pclose);
    if (!node || std::fscanf(node.get(), "%lf", &theirs) != 1) throw Error("node did not run");
    const bake::Job job =
        bake::make_job({.preset = "forest-terrain", .outputs = {Argument("", "height")}});
    for (const int threads : {1, 2}) {
        const double ours =
            median_of(101, [&] { return time_cpu(job, machine_with(threads)).evaluate; });
        fmt::print(
            "| `forest-terrain`, heights | {} | {:.2f} ms | {:.2f} ms, JavaScript | {:.1f}x |\n",
            threads, ours * 1e3, theirs * 1e3, theirs / ours);
    }
}

}  // namespace
}  // namespace texkiln::bench

int main() {
    try {
        fmt::print("| Work | Threads | texkiln | A plain loop | Ratio |\n|---|---|---|---|---|\n");
        texkiln::bench::generator();
        texkiln::bench::terrain();
        fmt::print("\n");
        texkiln::bench::distributions();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "techniques_bench: %s\n", error.what());
        return 1;
    }
}
