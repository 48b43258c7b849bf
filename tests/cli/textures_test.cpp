// KTX2 and DDS, their mip levels and blocks, and the layouts of a volume.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <tuple>

#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

using Values = std::vector<float>;
using Sides = std::array<int, 3>;

std::uint32_t word(const std::string& file, std::size_t offset) {
    std::uint32_t value = 0;
    std::memcpy(&value, &file.at(offset + 3) - 3, sizeof value);
    return value;
}

/// The bytes of each level, as the index of a KTX2 file gives them.
std::vector<std::string> ktx2_levels(const std::string& file) {
    std::vector<std::string> levels;
    for (std::uint32_t i = 0; i < word(file, 40); ++i) {
        levels.push_back(file.substr(word(file, 80 + 24 * i), word(file, 88 + 24 * i)));
        REQUIRE(levels.back().size() == word(file, 96 + 24 * i));
    }
    return levels;
}

std::string codes_of(const Values& values) {
    std::string codes;
    for (const float value : values) codes += static_cast<char>(std::lround(value * 255));
    return codes;
}

/// The mean of what each texel of the next level covers, by the overlap of the two grids.
Values area_means(const Values& values, Sides& sides, int channels) {
    Values from = values;
    std::size_t stride = channels;
    for (int& side : sides) {
        const int half = std::max(side / 2, 1);
        const double span = 1.0 * side / half;
        Values to(from.size() / side * half);
        for (std::size_t i = 0; i < to.size(); ++i) {
            const auto own = static_cast<double>(i / stride % half);
            double sum = 0;
            for (int k = static_cast<int>(own * span); k < side && k < (own + 1) * span; ++k) {
                sum += (std::min(k + 1.0, (own + 1) * span) - std::max(1.0 * k, own * span)) *
                       from[(i / stride / half * side + k) * stride + i % stride];
            }
            to[i] = static_cast<float>(sum / span);
        }
        from = to;
        side = half;
        stride *= half;
    }
    return from;
}

class Oven : public Workspace {
public:
    /// Renders `output`, which may read the noises a, b, c and d, and returns the file.
    std::string bake(const std::string& output, const std::string& file,
                     const std::string& options) const {
        write("p.json", R"({"tile": true, "nodes": {
            "a": {"type": "white"}, "b": {"type": "white", "seed": 1},
            "c": {"type": "perlin", "frequency": 2}, "d": {"type": "perlin", "frequency": 1},
            "bumps": {"type": "normal", "in": "c", "height": 0.4},
            "flat": {"type": "normal", "in": "0", "height": 1}
          }, "outputs": {"o": ")" +
                            output + "\"}}");
        ok(fmt::format("texkiln render p.json -o {} {}", file, options));
        return read(file);
    }

    std::vector<std::string> mips(const std::string& output, const std::string& options) const {
        return ktx2_levels(bake(output, "a.ktx2", "--mips " + options));
    }
};

}  // namespace

TEST_CASE_FIXTURE(Oven, "a volume of its own coordinates reads back from every layout") {
    constexpr int width = 5;
    constexpr int height = 3;
    constexpr int depth = 6;
    std::string volume;
    for (int i = 0; i < width * height * depth; ++i) {
        for (const int code : {i % width, i / width % height, i / width / height, 255}) {
            volume += static_cast<char>(code);
        }
    }
    const auto baked = [&](const std::string& file, const std::string& options = "") {
        write("v.json", R"j({"size": [5, 3, 6], "outputs": {"o": "vec4(pixel / 255, 1)"}})j");
        ok(fmt::format("texkiln render v.json --depth 8 -o '{}' {}", file, options));
        return file;
    };
    CHECK(read(baked("v.raw")) == volume);
    CHECK(read(baked("v.npy")).substr(128) == volume);
    CHECK(ktx2_levels(read(baked("v.ktx2"))) == std::vector{volume});
    CHECK(ok("file -b v.ktx2").starts_with("Khronos KTX2 texture, 5 x 3 x 6"));
    CHECK(codes_of(image(baked("v.dds")).values) == volume);
    CHECK(codes_of(image(baked("m.dds", "--mips")).values) == volume);
    CHECK(ok("ffmpeg -v error -i " + baked("v.apng") + " -f rawvideo -") == volume);

    baked("s{slice}.png");
    std::string slices;
    for (int z = 0; z < depth; ++z) slices += codes_of(image(fmt::format("s{:04}.png", z)).values);
    CHECK(slices == volume);

    for (const char* file : {"atlas.png", "atlas.exr", "atlas.dds"}) {
        ok(fmt::format("texkiln render v.json --atlas 4x2 -o {}", file));
        const std::string atlas = codes_of(image(file).values);
        std::string cells;
        for (int row = 0; row < 8 * height; ++row) {
            const int z = row / height;
            cells +=
                atlas.substr(4 * width * ((z / 4 * height + row % height) * 4 + z % 4), 4 * width);
        }
        CHECK(cells == volume + std::string(2 * 4 * width * height, '\0'));
    }
}

TEST_CASE_FIXTURE(Oven, "a texture holds RAW's samples, in the format that its header names") {
    struct Case {
        const char* output;
        const char* depth;
        std::string vulkan;  ///< As libmagic reads it.
        unsigned dxgi;       ///< From Microsoft's dxgiformat.h, or 0 for a header without one.
    };
    for (const Case& c :
         std::initializer_list<Case>{{"a", "8", "R8_UNORM", 61},
                                     {"a", "16", "R16_UNORM", 56},
                                     {"a", "half", "R16_SFLOAT", 54},
                                     {"a", "float", "R32_SFLOAT", 41},
                                     {"vec2(a, b)", "8", "R8G8_UNORM", 49},
                                     {"vec2(a, b)", "16", "R16G16_UNORM", 35},
                                     {"vec2(a, b)", "half", "R16G16_SFLOAT", 34},
                                     {"vec2(a, b)", "float", "R32G32_SFLOAT", 16},
                                     {"vec4(a, b, c, d)", "8", "R8G8B8A8_UNORM", 0},
                                     {"vec4(a, b, c, d)", "16", "R16G16B16A16_UNORM", 11},
                                     {"color(a, b, c, d)", "half", "R16G16B16A16_SFLOAT", 10},
                                     {"color(a, b, c, d)", "float", "R32G32B32A32_SFLOAT", 2},
                                     {"color(a, b, c, d)", "8", "R8G8B8A8_SRGB", 29}}) {
        CAPTURE(c.vulkan);
        const std::string options = fmt::format("--size 7x5x3 --depth {}", c.depth);
        const std::string raw = bake(c.output, "a.raw", options);
        CHECK(ktx2_levels(bake(c.output, "a.ktx2", options)) == std::vector{raw});
        CHECK(ok("file -b a.ktx2").ends_with(c.vulkan + "\n"));
        CHECK(mips(c.output, options)[0] == raw);
        const std::string dds = bake(c.output, "a.dds", options);
        if (c.dxgi == 0) {
            CHECK(codes_of(image("a.dds").values) == raw);
        } else {
            CHECK(dds.substr(148) == raw);
            CHECK(word(dds, 128) == c.dxgi);
        }
    }
}

TEST_CASE_FIXTURE(Oven, "a 16-bit colour is linear in a texture, since no GPU would decode it") {
    // #808080 is 0.21586, and that times 65535 is 0x3742.
    const std::string file = bake("#808080", "a.ktx2", "--size 1 --depth 16");
    CHECK(ktx2_levels(file)[0] == "\x42\x37\x42\x37\x42\x37\xFF\xFF");
    const auto transfer = [](const std::string& ktx2) { return ktx2.at(word(ktx2, 48) + 14); };
    CHECK(transfer(file) == 1);
    CHECK(transfer(bake("#808080", "a.ktx2", "--size 1")) == 2);
}

TEST_CASE_FIXTURE(Oven, "each mip level is the mean of the area that it covers, at any size") {
    for (Sides sides : {Sides{16, 8, 1},
                        {37, 11, 1},
                        {1, 9, 1},
                        {1, 1, 1},
                        {6, 7, 5},
                        {2, 1, 12},
                        {1030, 301, 1}}) {
        for (const auto& [output, channels] :
             {std::pair{"a", 1}, {"vec2(a, b)", 2}, {"color(a, c, d, b)", 4}}) {
            const std::string size = fmt::format("--size {}", fmt::join(sides, "x"));
            CAPTURE(size);
            Values expected = floats_in(bake(output, "a.raw", size + " --depth float"));
            const std::vector<std::string> levels = mips(output, size + " --depth float");
            Sides level_sides = sides;
            for (const std::string& level : levels) {
                CHECK(largest_difference(floats_in(level), expected) < 1e-6);
                expected = area_means(expected, level_sides, channels);
            }
            CHECK(levels.size() == 1 + std::ilogb(std::max({sides[0], sides[1], sides[2]})));
        }
    }
}

TEST_CASE_FIXTURE(Oven, "mip levels average light, not codes, and alpha stays out of it") {
    // Half of white is code 188. Here white is also wholly transparent.
    const std::string checks =
        "color(vec3(mod(pixel.x + pixel.y, 2)), 1 - mod(pixel.x + pixel.y, 2))";
    CHECK(mips(checks, "--size 4").back() == "\xBC\xBC\xBC\x80");
    // Were 0.4 and 1.4 rounded first, their mean with two more of 0.4 would be 0.25, and so 0.
    CHECK(mips("(0.4 + pixel.x * pixel.y) / 255", "--size 2").back() == "\x01");
    // What saturated counts as it was stored.
    CHECK(mips("pixel.x * 9", "--size 2").back() == "\x80");
}

TEST_CASE_FIXTURE(Oven, "the mip levels of a tile are those of its endless repetition") {
    const auto level_of = [&](const char* output, const char* size) {
        return mips(output, fmt::format("--size {}", size))[1];
    };
    const std::string tile = level_of("random(pixel.x)", "8x1");
    CHECK(level_of("random(mod(pixel.x, 8))", "24x1") == tile + tile + tile);
}

TEST_CASE_FIXTURE(Oven, "normals keep unit length in every level, and flat ones stay flat") {
    for (const std::string& level : mips("bumps", "--size 50x37 --depth float")) {
        const Values v = floats_in(level);
        for (std::size_t i = 0; i < v.size(); i += 4) {
            REQUIRE(std::abs(2 * std::hypot(v[i] - 0.5, v[i + 1] - 0.5, v[i + 2] - 0.5) - 1) <
                    1e-5);
        }
    }
    for (const std::string& level : mips("flat", "--size 255x99")) {
        for (std::size_t i = 0; i < level.size(); i += 4) {
            REQUIRE(level.substr(i, 4) == "\x80\x80\xFF\xFF");
        }
    }
}

TEST_CASE_FIXTURE(Oven, "OpenImageIO decodes every level of every kind of block") {
    struct Case {
        const char* output;
        const char* blocks;
        int channels;
        float tolerance;
    };
    for (const Case& c : {Case{"vec3(c, 1 - c, 0.3)", "bc1", 3, 0.06F},
                          {"vec4(c, 1 - c, 0.3, d)", "bc3", 4, 0.06F},
                          {"c", "bc4", 1, 0.03F},
                          {"vec2(c, d)", "bc5", 2, 0.03F},
                          {"bumps", "bc5", 2, 0.08F}}) {
        CAPTURE(std::string(c.output));
        const std::string options = fmt::format("--size 1101x134 --compress {}", c.blocks);
        const std::vector<std::string> plain = mips(c.output, "--size 1101x134");
        const std::vector<std::string> packed = mips(c.output, options);
        CHECK(mentions(ok("file -b a.ktx2"), fmt::format("BC{}_", c.blocks[2])));
        const std::string dds = bake(c.output, "a.dds", options + " --mips");
        CHECK(dds.ends_with(fmt::to_string(fmt::join(packed, ""))));
        CHECK(ktx2_levels(bake(c.output, "b.ktx2", options))[0] == packed[0]);
        for (int level = 0; level < std::ssize(plain); ++level) {
            const Decoded decoded = decode(path() / "a.dds", level);
            const std::size_t texels = decoded.values.size() / decoded.channels;
            float largest = 0;
            for (std::size_t i = 0; i < texels * c.channels; ++i) {
                const std::size_t texel = i / c.channels;
                const std::uint8_t code =
                    plain[level].at(texel * plain[level].size() / texels + i % c.channels);
                largest = std::max(
                    largest, std::abs(code / 255.0F -
                                      decoded.values[texel * decoded.channels + i % c.channels]));
            }
            CAPTURE(level);
            CHECK(largest < c.tolerance);
        }
    }
}

TEST_CASE_FIXTURE(Oven, "blocks of colour are marked sRGB, and ffmpeg decodes them") {
    for (const auto& [output, blocks, vulkan, dxgi] :
         {std::tuple{"color(c, 1 - c, 0.3)", "bc1", "BC1_RGB_SRGB", 72U},
          {"color(c, 1 - c, 0.3, d)", "bc3", "BC3_SRGB", 78U}}) {
        const std::string options = fmt::format("--size 128 --compress {}", blocks);
        const std::string plain = ktx2_levels(bake(output, "a.ktx2", "--size 128"))[0];
        const std::string dds = bake(output, "a.dds", options);
        CHECK(word(dds, 128) == dxgi);
        CHECK(ktx2_levels(bake(output, "a.ktx2", options))[0] == dds.substr(148));
        CHECK(mentions(ok("file -b a.ktx2"), vulkan));
        const std::string decoded = ok("ffmpeg -v error -i a.dds -pix_fmt rgba -f rawvideo -");
        CHECK(std::ranges::equal(
            decoded, plain, [](std::uint8_t a, std::uint8_t b) { return std::abs(a - b) < 12; }));
    }
}

TEST_CASE_FIXTURE(Oven, "an atlas with mips and blocks is that of one image, on any threads") {
    // Cells 7 high put the edges of blocks and of bands across them.
    write("cells.json", R"j({"size": [600, 7], "frames": 64,
        "outputs": {"o": "random(pixel + vec2(600 * mod(frame, 2), 7 * floor(frame / 2)))"}})j");
    write("whole.json", R"j({"size": [1200, 224], "outputs": {"o": "random(pixel)"}})j");
    ok("texkiln render whole.json --mips --compress bc4 --threads 1 -o whole.ktx2");
    for (const int threads : {1, 3}) {
        CHECK((ok(fmt::format("texkiln render cells.json --atlas 2x32 --mips --compress bc4 "
                              "--threads {} --format ktx2 -o - | cat",
                              threads)) == read("whole.ktx2")));
    }
}

TEST_CASE_FIXTURE(Oven, "each frame of a volume is a texture of its own") {
    CHECK(ok("texkiln render noise --size 4x4x4 --frames 2 -o a.dds --dry-run") ==
          "a_0000.dds\na_0001.dds\n");
}

TEST_CASE_FIXTURE(Oven, "what a texture would lose or ignore is refused") {
    write("p.json", R"j({"size": 8, "outputs": {"rgb": "vec3(uv, 0)", "rgba": "#11223344"}})j");
    for (const auto& [arguments, message] : std::initializer_list<std::array<const char*, 2>>{
             {"-o a.png --mips", "PNG has no mip levels"},
             {"-o a.png --compress bc1", "this applies to KTX2 and DDS, not to PNG"},
             {"-o a.dds --compress small", "this applies to PNG, EXR and TIFF, not to DDS"},
             {"-o a.dds --compress bc7", "expected fast, small, bc1, bc3, bc4 or bc5"},
             {"-o a.dds --compress bc1", "'rgba' has 4 channels, and bc1 holds at most 3"},
             {"-o a.dds --compress bc4", "'rgb' has 3 channels, and bc4 holds at most 1"},
             {"-o a.dds --compress bc5", "'rgb' has 3 channels, and bc5 holds at most 2"},
             {"-o a.dds --compress bc3 --depth 16", "have only depth 8"},
             {"-o a.dds --compress bc3 --size 70000x1", "a side can be at most 65532"}}) {
        check_refused(std::string("texkiln render p.json ") + arguments, message);
    }
    check_refused("texkiln render noise --size 8x8x8 -o a.dds --compress bc4", "not to a volume");
    CHECK(names() == std::vector<std::string>{"p.json"});
}
