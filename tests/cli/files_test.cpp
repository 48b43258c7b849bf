// Presets that read images and other presets.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

std::string including(const std::string& node, const std::string& value = "n") {
    return fmt::format(
        R"({{"size": [8, 2], "nodes": {{"n": {{"type": "preset", {}}}}}, "outputs": {{"out": "{}"}}}})",
        node, value);
}

std::vector<float> floats_of(const Workspace& here, const std::string& arguments) {
    return floats_in(here.ok("texkiln render -o - --format raw --depth float " + arguments));
}

}  // namespace

TEST_CASE("an image comes through as colour or as data, at its own size or reduced") {
    const Workspace here;
    here.ok("mkdir art");
    here.write("art/a.pgm", std::string("P5 4 2 255\n\x00\x80\xff\x33\x66\x80\xff\x99", 19));
    here.write("art/use.json",
               R"({"size": "photo", "params": {"file": {"text": "a.pgm"}, "as": {"text": "data"}},
        "nodes": {"photo": {"type": "image", "file": "{file}", "as": "{as}"}}, "outputs": {"out": "photo.r"}})");
    const std::vector<float> data = floats_of(here, "art/use.json");
    REQUIRE(data.size() == 8);
    CHECK(data[1] == doctest::Approx(128.0 / 255));
    CHECK(data[7] == doctest::Approx(0.6));
    CHECK(floats_of(here, "art/use.json --set as=color --set file=art/a.pgm")[1] ==
          doctest::Approx(0.21586));

    const std::vector<float> reduced = floats_of(here, "art/use.json --size 2");
    REQUIRE(reduced.size() == 2);
    CHECK(reduced[0] == doctest::Approx((0 + 128 + 102 + 128) / 4.0 / 255));
    CHECK(reduced[1] == doctest::Approx((255 + 51 + 255 + 153) / 4.0 / 255));

    const std::vector<float> enlarged = floats_of(here, "art/use.json --size 8x2");
    CHECK(enlarged[0] == 0);
    CHECK(enlarged[1] == doctest::Approx(32.0 / 255));
    here.ok(R"(sed -i 's/"size"/"tile": true, "size"/' art/use.json)");
    CHECK(floats_of(here, "art/use.json --size 8x2")[0] == doctest::Approx(0.2 / 4));
}

TEST_CASE("a colour image with alpha is written back byte for byte, but never over itself") {
    const Workspace here;
    here.write(
        "make.json",
        R"j({"size": [256, 3], "outputs": {"o": "color(to_linear(vec3(pixel.x / 255, uv.y, 1)), 1 - pixel.x / 255)"}})j");
    here.write(
        "copy.json",
        R"({"size": "a", "nodes": {"a": {"type": "image", "file": "make.png"}}, "outputs": {"o": "a"}})");
    here.ok("texkiln render make.json && texkiln render copy.json && cmp make.png copy.png");
    here.check_refused("texkiln render copy.json -o ./make.png",
                       "the output would replace the input 'make.png'");
    here.check_refused("texkiln export copy.json --lang glsl",
                       "the node 'a' needs a whole picture");
    here.check_refused("head -c 120 copy.png > make.png; texkiln render copy.json",
                       "cannot read 'make.png'");
}

TEST_CASE("an included preset gives its outputs, on its user's canvas") {
    const Workspace here;
    here.ok("mkdir lib");
    here.write("lib/inner.json",
               R"({"size": 999, "seed": 5, "params": {"cells": 2, "gain": 1, "tint": "#fff"},
        "nodes": {"n": {"type": "perlin", "frequency": "cells"}}, "outputs": {"plain": "n * gain", "tinted": "tint"}})");
    here.write("lib/middle.json", R"({"params": {"k": 1}, "outputs": {"out": "n"},
        "nodes": {"n": {"type": "preset", "from": "inner.json", "params": {"gain": "k", "cells": "1 + 2"}}}})");
    const std::vector<float> alone =
        floats_of(here, "lib/inner.json --size 8x2 --seed 3 --set cells=3 --output plain");

    here.write("a.json", including(R"("from": "lib/middle.json", "params": {"k": "pixel.x"})"));
    const std::vector<float> nested = floats_of(here, "a.json --seed 3");
    for (int i = 0; i < 16; ++i) CHECK(nested[i] == alone[i] * static_cast<float>(i % 8));

    here.write("a.json", including(R"("from": "lib/middle.json", "seed": 1)"));
    CHECK(floats_of(here, "a.json --seed 3") != alone);
    here.write("a.json", including(R"("from": "lib/inner.json", "params": {"tint": "#808080"})",
                                   "n.tinted.g"));
    CHECK(floats_of(here, "a.json")[0] == doctest::Approx(0.21586));
}

TEST_CASE("an included output that is passed on whole keeps its depth") {
    const Workspace here;
    here.write("part.json", R"({"outputs": {"h": {"value": "uv.x", "depth": 16}}})");
    here.write("a.json", R"({"size": 4, "nodes": {"n": {"type": "preset", "from": "part.json"}},
        "outputs": {"kept": "n.h", "own": {"value": "n.h", "depth": 8}, "changed": "1 - n.h"}})");
    here.ok("texkiln render a.json");
    CHECK(here.image("a_kept.png").type == "uint16");
    CHECK(here.image("a_own.png").type == "uint8");
    CHECK(here.image("a_changed.png").type == "uint8");
}

TEST_CASE("no subcommand writes over a file that its preset reads") {
    const Workspace here;
    here.ok("texkiln render noise --size 4 -o in.png");
    here.write("a.json", preset_of(R"("size": 4)", R"("n": {"type": "image", "file": "in.png"})"));
    const std::string before = here.read("in.png");
    for (const char* command : {"render", "lut", "preview", "analyze"}) {
        here.check_refused(fmt::format("texkiln {} a.json -o new/../in.png", command),
                           "would replace the input 'in.png'");
    }
    here.write("lut.json",
               preset_of("", R"("input": {"type": "image", "file": "in.png"})", "input"));
    here.check_refused("texkiln lut lut.json --strip unreal -o in.png", "would replace the input");
    // Though the job that reads it is faulty.
    here.write(
        "m.json",
        R"({"jobs": [{"preset": "a.json", "set": {"k": 1}}, {"preset": "noise", "out": "in.png"}]})");
    here.check_refused("texkiln batch m.json", "would replace 'in.png', which this batch reads");
    CHECK(bool(here.read("in.png") == before));
}

TEST_CASE("alpha is read right from TGA, BMP and WebP") {
    const Workspace here;
    const auto texel = [&](const std::string& file) {
        here.write("a.json", preset_of(R"("size": 1)",
                                       R"("n": {"type": "image", "file": ")" + file + R"("})"));
        return here.ok("texkiln render a.json --format csv -o -");
    };
    using namespace std::string_literals;
    here.write("grey.tga", "\0\0\3\0\0\0\0\0\0\0\0\0\1\0\1\0\x10\x28\x64\xC8"s);
    CHECK(texel("grey.tga") == "100,100,100,200\n");

    const auto convert = [&](const std::string& bytes, const std::string& arguments) {
        here.write("rgba", bytes);
        here.ok("ffmpeg -v error -f rawvideo -pixel_format rgba -video_size 1x1 -i rgba " +
                arguments);
    };
    convert("\x0A\x14\x1E\0"s, "unused.bmp");
    CHECK(texel("unused.bmp") == "10,20,30,255\n");
    convert("\xFF\x55\0\x33"s, "-lossless 1 a.webp");
    CHECK(texel("a.webp") == "255,85,0,51\n");
}

TEST_CASE("every name of an open descriptor adds to its file") {
    CHECK(Workspace().ok(R"(for name in - /dev/stdout /dev/fd/1 /proc/self/fd/1; do
        texkiln lut --expr 1 --size 1 --depth 16.0 --format csv -o $name || exit; done >> log; cat log)") ==
          "65535\n65535\n65535\n65535\n");
}

TEST_CASE("mistakes in including are named") {
    const Workspace here;
    const auto refused = [&](const std::string& preset, const std::string& message) {
        here.write("a.json", preset);
        here.check_refused("texkiln check a.json", message);
    };
    here.write("b.json", including(R"("from": "./a.json")"));
    refused(including(R"("from": "b.json")"),
            "'a.json' includes itself: a.json -> b.json -> a.json");
    refused(including(R"("from": "nowhere.json")"),
            "there is no file or built-in preset 'nowhere.json'");
    refused(including(R"("from": "marble", "params": {"vains": 2})"), "did you mean 'veins'?");
    refused(including(R"("from": "marble", "params": {"tint": "p.x"})"),
            "'tint' is a color, not a float");
    refused(including(R"("from": "marble")", "n.albido"), "did you mean 'albedo'?");
    refused(including(R"("from": "noise", "params": {"octaves": "p.x"})"),
            "'octaves' must be the same for every texel");

    here.write("0.json", R"({"outputs": {"out": "p.x"}})");
    for (int i = 1; i <= 17; ++i) {
        here.write(fmt::format("{}.json", i),
                   including(fmt::format(R"("from": "{}.json")", i - 1)));
    }
    here.ok("texkiln check 16.json");
    here.check_refused("texkiln check 17.json", "more than 16 deep");
}

TEST_CASE("filters give the same bytes on any threads, in a crop, and in every frame") {
    const Workspace here;
    here.write("a.json", R"({"size": [300, 700], "frames": 3, "nodes": {
        "moving": {"type": "perlin", "evolve": 2},
        "edge": {"type": "bevel", "in": "moving"}, "n": {"type": "normalize", "in": "edge + t"}},
        "outputs": {"out": "n"}})");
    const std::vector<float> whole = floats_of(here, "a.json --threads 1");
    CHECK(floats_of(here, "a.json --threads 5 --simd portable") == whole);
    const std::vector<float> crop = floats_of(here, "a.json --crop 290,650,1,1");
    for (int frame = 0; frame < 3; ++frame)
        CHECK(crop[frame] == whole[(frame * 700 + 650) * 300 + 290]);

    const std::vector<float> on_gpu = floats_of(here, "a.json --backend gpu");
    double apart = 0;
    for (std::size_t i = 0; i < whole.size(); ++i) apart += std::abs(whole[i] - on_gpu.at(i));
    CHECK(apart / static_cast<double>(whole.size()) < 1e-5);
}

TEST_CASE("a seam is found beside filters, and none is made up") {
    const Workspace here;
    const auto preset = [](const std::string& height, const std::string& settings) {
        return fmt::format(
            R"({{"size": 999, "tile": true, {} "nodes": {{"h": "{}", "shade": {{"type": "occlusion", "in": "h"}}}},
            "outputs": {{"height": "h", "occlusion": "shade"}}}})",
            settings, height);
    };
    here.write("a.json", preset("p.x * p.y", ""));
    here.check_refused("texkiln check a.json", "the node 'h' does not tile along x");
    here.write("a.json", preset("t * sin(tau * p.x)", R"("frames": 9, "loop": true,)"));
    here.check_refused("texkiln check a.json", "the node 'h' does not loop");
    here.write("a.json", preset("sin(tau * pixel.x / 333)", ""));
    here.ok("texkiln check a.json");
}
