// LUT files, atlases, animations and the generator's stream.
#include <doctest/doctest.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/preset/library.h"
#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

std::string bytes_of(const Decoded& image) {
    std::string bytes;
    for (const float value : image.values) bytes += static_cast<char>(std::lround(value * 255));
    return bytes;
}

}  // namespace

TEST_CASE("the asin LUT is 1x512, one channel, untagged, and the same in every format") {
    std::string expected(512, 0);
    std::string lines;
    for (int i = 0; i < 512; ++i) {
        const double s = 2.0 * std::min(i, 511 - i) / 255 - 1;
        const long code = std::lround((0.5 + std::asin(s) / std::numbers::pi) * 255);
        expected[i] = static_cast<char>(code);
        lines += fmt::format("{}\n", code);
    }
    const Workspace here;
    here.ok(
        "texkiln lut asin && for type in tga exr csv h; do texkiln lut asin --format $type; done");
    const Decoded png = here.image("asin.png");
    CHECK(std::array{png.width, png.height, png.channels} == std::array{1, 512, 1});
    CHECK(bytes_of(png) == expected);
    CHECK(here.read("asin.png").find("sRGB") == std::string::npos);
    CHECK(here.read("asin.png").find("gAMA") == std::string::npos);
    CHECK(bytes_of(here.image("asin.tga")) == expected);
    CHECK(here.read("asin.tga").size() == 18 + 512);
    CHECK(bytes_of(here.image("asin.exr")) == expected);
    CHECK(here.read("asin.csv") == lines);

    here.ok("texkiln lut --expr 'vec3(x, -x * x, 1e20)' --size 5x1 --depth float -o '2 é.h'");
    here.write("use.c", R"(#include <math.h>
#include <stdio.h>
#include "asin.h"
#include "2 é.h"
int main(void) {
    for (int i = 0; i < texkiln_asin_height; ++i) printf("%d\n", texkiln_asin[i]);
    printf("%g %g %d", texkiln_2___[4], texkiln_2___[14], texkiln_2____channels);
})");
    CHECK(here.ok("cc -Wall -Werror use.c -o use && ./use") == lines + "-0.0625 1e+20 3");
}

TEST_CASE("asin-arc is one arc, and --expr is any formula") {
    const Workspace here;
    Plane arc;
    for (int i = 0; i < 256; ++i)
        arc.push_back(static_cast<float>(std::asin(i / 255.0) / (std::numbers::pi / 2)));
    CHECK(largest_difference(
              floats_in(here.ok("texkiln lut asin-arc -o - --format raw --depth float")), arc) <
          1e-6);
    CHECK(here.ok("texkiln lut --expr 'vec2(x * x, 1)' --size 3 --depth float --format csv -o -") ==
          "0,1\n0.25,1\n1,1\n");
    CHECK(here.ok("texkiln lut --expr x --size 2x1 --depth 16 --format csv -o -") == "0\n65535\n");
    CHECK(here.ok("texkiln lut --expr x --dry-run") == "lut.png\n");
    CHECK(here.run("texkiln lut --expr 'x + sinn(x)'").err ==
          "texkiln: error: --expr: there is no function or node 'sinn'\nx + sinn(x)\n    "
          "^~~~\nhint: did you mean 'sin'?\n");
    for (const char* options : {"", "asin --expr x", "--expr 0,5"}) {
        CHECK(here.run(fmt::format("texkiln lut {}", options)).status == 2);
    }
}

TEST_CASE("an atlas runs row by row from the top left, with spare cells at 0") {
    const Workspace here;
    here.write("v.json", preset_of(R"("size": [3, 40, 5])", "",
                                   "vec3(pixel.xy, 1 + pixel.z + 10 * frame) / 255"));
    const auto check = [&](const std::string& file, int columns, int rows, int first, int step) {
        const Decoded atlas = here.image(file);
        REQUIRE(std::pair(atlas.width, atlas.height) == std::pair(3 * columns, 40 * rows));
        std::string expected;
        for (int y = 0; y < atlas.height; ++y) {
            for (int x = 0; x < atlas.width; ++x) {
                const int cell = y / 40 * columns + x / 3;
                for (const int part : {x % 3, y % 40, first + step * cell})
                    expected += static_cast<char>(cell < 5 ? part : 0);
            }
        }
        CHECK(bool(bytes_of(atlas) == expected));
    };
    here.ok(
        "texkiln render v.json --atlas auto && texkiln render v.json --atlas 2x4 --frames 2 -o "
        "w.tif &&"
        "texkiln render v.json --size 3x40x1 --frames 5 --atlas 5x1 -o f.png --backend gpu");
    check("v.png", 3, 2, 1, 1);
    check("w_0001.tif", 2, 4, 11, 1);
    check("f.png", 5, 1, 1, 10);

    const auto width = [&](int slices) {
        const std::string plan = here.ok(fmt::format(
            "texkiln render v.json --size 1x1x{} --atlas auto --dry-run --json", slices));
        return nlohmann::json::parse(plan)["files"][0]["width"].get<int>();
    };
    CHECK(std::array{width(2), width(60), width(64), width(128)} == std::array{2, 10, 8, 16});
    for (const char* options : {"--atlas 2x2", "--atlas auto --size 4x4x1",
                                "--atlas auto -o '{slice}.png'", "--fps 24"}) {
        CHECK(here.run(fmt::format("texkiln render v.json {}", options)).status == 2);
    }
}

TEST_CASE("ffmpeg reads an animated PNG and a raw stream as the same frames") {
    const Workspace here;
    const std::string render = "texkiln render tv-static --size 700x250 --frames 5 ";
    const std::string decode = "ffmpeg -v error -i a.apng -f rawvideo -pix_fmt rgb24 -";
    const std::string frames = here.ok(render + "-o - --format raw --depth 8");
    REQUIRE(frames.size() == 700 * 250 * 3 * 5);
    here.ok(render + "-o a.apng --fps 12.5");
    CHECK(bool(here.ok(decode) == frames));
    CHECK(here.ok("ffprobe -v error -show_entries stream=r_frame_rate -of csv=p=0 a.apng") ==
          "25/2\n");
    here.ok("cp a.apng first.png");
    CHECK(bool(bytes_of(here.image("first.png")) == frames.substr(0, 700 * 250 * 3)));

    here.ok(render +
            "-o - --format raw --depth 8 | ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s "
            "700x250 -i - a.apng");
    CHECK(bool(here.ok(decode) == frames));
}

TEST_CASE("lcg gives the serial generator's states for any crop, slice, frame and thread count") {
    constexpr int width = 1100;
    constexpr int height = 70;
    std::string whole;
    std::string cropped;
    std::uint32_t state = 12345;
    for (int i = 0; i < width * height * 2 * 3; ++i) {
        state = 1103515245U * state + 1;
        const bool inside = i % width >= 1001 && i % width < 1034 && i / width % height >= 9;
        for (const int shift : {16, 8, 0, 24}) {
            whole += static_cast<char>(state >> shift);
            if (inside) cropped += whole.back();
        }
    }
    const Workspace here;
    const std::string render =
        "texkiln render lcg-static --size 1100x70x2 --frames 3 -o - --format raw --depth 8 ";
    for (const char* options : {"--threads 1", "--threads 3 --simd portable", "--backend gpu"}) {
        CHECK(bool(here.ok(render + options) == whole));
        CHECK(bool(here.ok(render + options + " --crop 1001,9,33,61") == cropped));
    }
    // An even multiplier, and an increment that no float holds.
    here.write(
        "a.json",
        preset_of(R"("size": [2, 1])",
                  R"("n": {"type": "lcg", "multiplier": 2, "increment": 4294967295, "start": 3})"));
    CHECK(here.ok("texkiln render a.json -o - --format csv") == "0,0,5,0\n0,0,9,0\n");
}

TEST_CASE("forest-terrain's heights, packed or not, are exact a billion metres out") {
    const auto preset = nlohmann::json::parse(
        texkiln::preset::find_preset("forest-terrain").source->text, nullptr, true, true);
    const std::vector<int> profile = preset["nodes"]["ground"]["profile"];
    REQUIRE(profile.size() == 256);
    const Workspace here;
    here.ok("texkiln render forest-terrain --origin 1000000001,999999000 -o t.png");
    const Decoded height = here.image("t_height.png");
    const std::string packed = bytes_of(here.image("t_packed.png"));
    REQUIRE(std::pair(height.width, height.height) == std::pair(800, 600));
    int wrong = 0;
    for (int i = 0; i < 800 * 600; ++i) {
        const std::int64_t x = 1000000001 + i % 800;
        const std::int64_t y = 999999000 + i / 800;
        int sum = 0;
        for (const std::int64_t phase :
             {27 * y, 13 * x + 26 * y, 21 * x + 21 * y, 22 * x + 11 * y, 29 * x + y}) {
            sum += profile[phase / 128 % 256];
        }
        const bool right = std::lround(height.values[i] * 65535) == sum &&
                           packed[3 * i] == static_cast<char>(sum / 256) &&
                           packed[3 * i + 1] == static_cast<char>(sum % 256);
        wrong += right ? 0 : 1;
    }
    CHECK(wrong == 0);
}

#ifndef TEXKILN_SANITIZED
TEST_CASE("a 1920x1080x60 random volume streams within 128 MB") {
    for (const char* output : {"-o - --format npy", "-o - --atlas auto", "-o s.png"}) {
        CHECK(Workspace().peak_bytes(fmt::format(
                  "texkiln render random-volume --size 1920x1080x60 --threads 2 {}", output)) <
              128000000);
    }
}
#endif
