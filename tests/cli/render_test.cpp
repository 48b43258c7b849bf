// What ends up in files.
#include <doctest/doctest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/cpu/simd.h"
#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

std::vector<float> codes(std::initializer_list<int> numbers, float top = 255) {
    std::vector<float> values;
    for (const int number : numbers) values.push_back(static_cast<float>(number) / top);
    return values;
}

/// One texel of `value`, written with these options and read back.
std::vector<float> stored(const std::string& value, const std::string& file,
                          const std::string& options = "") {
    const Workspace here;
    here.write("a.json", preset_of(R"("size": 1)", "", value));
    here.ok(fmt::format("texkiln render a.json -o {} {}", file, options));
    return here.image(file).values;
}

}  // namespace

TEST_CASE("the type decides how a value is stored") {
    CHECK(largest_difference(stored("#808080", "a.png"), codes({128, 128, 128})) < 1e-6);
    CHECK(largest_difference(stored("#808080", "a.exr"), Plane(3, 0.2158605F)) < 1e-6);
    CHECK(largest_difference(stored("0.5", "a.png"), codes({128})) < 1e-6);
    CHECK(stored("0.5", "a.exr") == Plane{0.5F});
    CHECK(largest_difference(stored("vec2(0.2, 1)", "a.PNG"), codes({51, 255, 0})) < 1e-6);
    CHECK(largest_difference(stored("0.2", "a.bmp"), codes({51, 51, 51})) < 1e-6);
    CHECK(largest_difference(stored("#123456", "a.png", "--depth 16"),
                             codes({0x1212, 0x3434, 0x5656}, 65535)) < 1e-6);
    CHECK(stored("vec4(-3, 1e6, 0.25, 0)", "a.exr", "--depth half") == Plane{-3, 65504, 0.25F, 0});
    for (const char* file : {"a.png", "a.tga", "a.tif", "a.bmp"}) {
        CHECK(largest_difference(stored("#64321480", file), codes({100, 50, 20, 128})) < 1e-6);
    }
    CHECK(largest_difference(stored("#643214", "a.jpg"), codes({100, 50, 20})) < 0.01);
    CHECK(stored("color(4, 2, 1)", "a.hdr")[0] == doctest::Approx(4).epsilon(0.01));
}

TEST_CASE("colour is tagged and data is not") {
    const Workspace here;
    here.ok("texkiln render marble --size 8");
    CHECK(here.read("marble_albedo.png").find("sRGB") != std::string::npos);
    CHECK(here.read("marble_normal.png").find("sRGB") == std::string::npos);
    CHECK(here.image("marble_height.png").type == "uint16");
    here.ok("texkiln render marble --size 8 -o m.exr");
    CHECK(here.image("m_height.exr").type == "float");
}

TEST_CASE("quantising rounds and saturates, and the report says so") {
    const Workspace here;
    here.write("a.json",
               preset_of(R"("size": [5, 1], "grid": "corners")", "", "uv.x * 2 - 0.5 + 0.001"));
    const auto report = nlohmann::json::parse(here.ok("texkiln render a.json --json"));
    CHECK(largest_difference(here.image("a.png").values, codes({0, 0, 128, 255, 255})) < 1e-6);
    const nlohmann::json& file = report["files"][0];
    CHECK(file["path"].get<std::string>() == "a.png");
    CHECK(file["width"].get<int>() == 5);
    CHECK(file["bytes"].get<std::size_t>() == here.read("a.png").size());
    CHECK(file["min"].get<double>() == doctest::Approx(-0.499));
    CHECK(file["max"].get<double>() == doctest::Approx(1.501));
    CHECK(file["mean"].get<double>() == doctest::Approx(0.501));
    CHECK(file["clipped"].get<double>() == doctest::Approx(0.4));
    CHECK(report["timings"]["total_ms"].get<double>() > 0);
}

TEST_CASE("dither keeps the mean between two codes, and leaves exact codes alone") {
    const Workspace here;
    here.write("a.json",
               R"({"size": 200, "outputs": {"between": {"value": "100.25 / 255", "dither": true},
                                                     "exact": {"value": [0, 0.2, 1], "dither": true}}})");
    here.ok("texkiln render a.json");
    const Plane between = here.image("a_between.png").values;
    CHECK(mean(between) * 255 == doctest::Approx(100.25).epsilon(2e-4));
    CHECK(deviation(between) * 255 < 0.5);
    const Plane exact = here.image("a_exact.png").values;
    CHECK(same_bits(std::span(exact).subspan(3), std::span(exact).first(exact.size() - 3)));
}

TEST_CASE("bytes depend on neither the threads, the instruction set nor the locale") {
    const Workspace here;
    for (const char* options : {"--format png", "--format png --depth 16 --compress small",
                                "--format raw --depth float", "--format npy --depth half"}) {
        const std::string command =
            fmt::format("texkiln render clouds --size 1031x135 -o - {}", options);
        const std::string expected = here.ok(command + " --threads 1 --simd portable");
        for (const cpu::Simd& simd : cpu::available_simd()) {
            CHECK(bool(here.ok(fmt::format("{} --threads 3 --simd {}", command, simd.name)) ==
                       expected));
        }
        CHECK(bool(here.ok("env LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo " + command) == expected));
    }
}

TEST_CASE("a crop equals that part of the whole, at every small width") {
    const Workspace here;
    here.write(
        "a.json",
        preset_of(
            R"("size": [150, 70], "tile": true)",
            R"("a": {"type": "worley", "octaves": 2}, "n": {"type": "normal", "in": "a"}, "w": {"type": "white"})",
            "vec3(n.xy, w)"));
    const Plane whole = floats_in(here.ok("texkiln render a.json -o - --format raw --depth float"));
    for (int width = 1; width <= 33; ++width) {
        const std::string command = fmt::format("texkiln render a.json --crop 41,29,{},37", width);
        Plane expected;
        for (int y = 29; y < 29 + 37; ++y) {
            std::copy_n(&whole[(y * 150 + 41) * 3], width * 3, std::back_inserter(expected));
        }
        CHECK(
            same_bits(floats_in(here.ok(command + " -o - --format raw --depth float")), expected));
        here.ok(command);
        CHECK(largest_difference(here.image("a.png").values, expected) <= 0.501 / 255);
    }
}

TEST_CASE("no width from 1 to 33 touches memory that is not its own") {
#ifdef TEXKILN_SANITIZED
    const std::string_view watcher;
#else
    const std::string_view watcher = "valgrind --quiet --error-exitcode=9";
#endif
    const Workspace here;
    here.write(
        "a.json",
        R"j({"nodes": {"n": {"type": "worley"}, "t": {"type": "table", "values": [0, 1, 0], "in": "4 * n"}},
        "outputs": {"a": "n", "b": "vec3(n, t, p.y)", "c": {"value": "vec4(t, n, p)", "depth": 16}}})j");
    for (int width = 1; width <= 33; ++width) {
        here.ok(fmt::format("{} texkiln render a.json --size {}x3 --json", watcher, width));
    }
}

TEST_CASE("a volume of its own coordinates reads back from every layout") {
    const Workspace here;
    here.write("v.json",
               preset_of(R"("size": [3, 2, 4], "frames": 2)", "", "vec4(pixel, frame) / 255"));
    std::string expected;
    for (int i = 0; i < 48; ++i) {
        for (const int part : {i % 3, i / 3 % 2, i / 6 % 4, i / 24})
            expected += static_cast<char>(part);
    }
    here.ok(
        "texkiln render v.json && texkiln render v.json -o v.npy --depth 8 && "
        "texkiln render v.json -o 'v{frame}.raw' --depth 8");
    CHECK(here.read("v.npy").find("'shape': (2, 4, 2, 3, 4)") != std::string::npos);
    CHECK(here.read("v.npy").ends_with(expected));
    CHECK(here.read("v0000.raw") + here.read("v0001.raw") == expected);
    std::string slices;
    for (int layer = 0; layer < 8; ++layer) {
        for (const float value :
             here.image(fmt::format("v_{:04}_{:04}.png", layer / 4, layer % 4)).values) {
            slices += static_cast<char>(std::lround(value * 255));
        }
    }
    CHECK(slices == expected);
}

#ifndef TEXKILN_SANITIZED
TEST_CASE("a 32768 by 32768 PNG renders within 128 MB on two threads") {
    CHECK(Workspace().peak_bytes("texkiln render noise --size 32768 --threads 2 -o -") < 128000000);
}

TEST_CASE("no format holds the whole image in memory") {
    const Workspace here;
    for (const char* format : {"tga", "bmp", "jpg", "hdr", "exr", "tif", "ktx2", "npy"}) {
        CAPTURE(std::string(format));
        // Its samples alone are 64 MB or more.
        CHECK(here.peak_bytes(fmt::format(
                  "texkiln lut --expr x --size 1000x64000 --threads 2 -o a.{}", format)) <
              40000000);
        here.ok("rm a.*");
    }
}
#endif
