// The rival of `texkiln render` as a whole process: six octaves of FastNoise2's Perlin noise on all
// cores, written as an 8-bit grey PNG by fpnge or stb_image_write.
#include <dlfcn.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <span>
#include <thread>
#include <vector>

#include "core/base/error.h"
#include "core/base/hot_loop.h"
#include "tests/bench/fastnoise.h"

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

namespace texkiln::bench {
namespace {

using Bytes = std::span<std::uint8_t>;

/// In huge pages, which spare the peer thousands of faults. It lasts as long as the process.
Bytes allocate(std::size_t size) {
    void* const memory =
        mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, size, MADV_HUGEPAGE);
    return {static_cast<std::uint8_t*>(memory), size};
}

TEXKILN_HOT_LOOP void quantise(const float* values, Bytes bytes) {
    constexpr float amplitudes = 63.0F / 32;  // FastNoise2 leaves the sum of octaves unscaled.
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const auto code = static_cast<int>(values[i] * (127.5F / amplitudes) + 128);
        bytes[i] = static_cast<std::uint8_t>(std::clamp(code, 0, 255));
    }
}

/// Each thread takes bands small enough to stay in its cache until they are bytes.
void generate(const FastNoise& peer, int side, float cells, int seed, Bytes pixels) {
    const FastNoise::Node perlin = peer.make("Perlin");
    peer.set(perlin, "Feature Scale", static_cast<float>(side) / cells);
    const FastNoise::Node sum = peer.make("FractalFBm");
    peer.set_source(sum, perlin);
    peer.set(sum, "Octaves", 6);

    constexpr int band = 16;
    const std::size_t width = side;
    std::atomic<int> next = 0;
    const auto work = [&] {
        std::vector<float> values(width * band);
        for (int top = next.fetch_add(band); top < side; top = next.fetch_add(band)) {
            const int rows = std::min(band, side - top);
            peer.generate_rows(sum, values.data(), side, top, rows, seed);
            quantise(values.data(), pixels.subspan(top * width, rows * width));
        }
    };
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::thread::hardware_concurrency()) others.emplace_back(work);
    work();
}

/// At fpnge's level 2, which on noise is about its fastest, or else at the level that gives the
/// smallest file.
void write_with_fpnge(const char* path, Bytes pixels, std::size_t side, bool smallest) {
    struct Options {
        char predictor;
        char huffman_sample = 1;
        char colour_space = 0;
        char channel_order = 0;
        int chunk_count = 0;
        const void* chunks = nullptr;
    };
    using Encode = std::size_t (*)(std::size_t, std::size_t, const void*, std::size_t, std::size_t,
                                   std::size_t, void*, const Options*);
    void* const library = dlopen(path, RTLD_NOW);
    const auto encode = reinterpret_cast<Encode>(library ? dlsym(library, "FPNGEEncode") : nullptr);
    if (encode == nullptr) throw Error(dlerror());
    const Bytes file = allocate(1024 + (2 * side + 1) * side);
    const auto encode_at = [&](const Options& level) {
        return encode(1, 1, pixels.data(), side, side, side, file.data(), &level);
    };
    constexpr std::array<Options, 5> levels = {{{2}, {4}, {5}, {6}, {6, 23}}};
    std::fwrite(file.data(), 1,
                encode_at(smallest ? std::ranges::min(levels, {}, encode_at) : levels[1]), stdout);
}

void write_with_stb(Bytes pixels, int side) {
    const auto write = [](void*, void* data, int size) { std::fwrite(data, 1, size, stdout); };
    stbi_write_png_to_func(write, nullptr, side, side, 1, pixels.data(), side);
}

void run(std::span<char*> arguments) {
    if (std::freopen(arguments[0], "w", stdout) == nullptr) throw Error("cannot open the output");
    const int side = std::stoi(arguments[2]);
    const Bytes pixels = allocate(std::size_t{1} * side * side);
    const bool generates = arguments.size() > 3;
    if (generates) {
        generate(FastNoise(arguments[3], arguments[4]), side, std::stof(arguments[5]),
                 std::stoi(arguments[6]), pixels);
    } else if (std::fread(pixels.data(), 1, pixels.size(), stdin) != pixels.size()) {
        throw Error("there are too few pixels on standard input");
    }
    if (std::string_view(arguments[1]) == "stb") {
        write_with_stb(pixels, side);
    } else {
        write_with_fpnge(arguments[1], pixels, side, !generates);
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout)) throw Error("cannot write the output");
}

}  // namespace
}  // namespace texkiln::bench

int main(int argc, char** argv) {
    if (argc != 4 && argc != 8) {
        std::fputs(
            "usage: peer_png OUT.png stb|PATH/libfpnge.so SIDE [PATH/libFastNoise.so SIMD CELLS "
            "SEED]\nWithout a noise, it encodes the bytes on standard input, as tightly as it "
            "can.\n",
            stderr);
        return 2;
    }
    try {
        texkiln::bench::run(std::span(argv + 1, argc - 1));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "peer_png: %s\n", error.what());
        return 1;
    }
}
