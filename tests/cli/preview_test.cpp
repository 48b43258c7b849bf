// texkiln preview
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/command.h"

using namespace texkiln::test;

namespace {

/// A sphere 64 pixels across. `keys` are the preset's, other than its size.
Decoded sphere_of(const std::string& keys, const std::string& options = "") {
    const Workspace here;
    here.write("m.json", fmt::format(R"({{"size": 32, {}}})", keys));
    here.ok("texkiln preview m.json --sphere --side 64 " + options);
    return here.image("m_preview.png");
}

float channel_at(const Decoded& image, int x, int y, int channel = 1) {
    return image.values[(y * image.width + x) * image.channels + channel];
}

}  // namespace

TEST_CASE("the sphere is lit from the upper left, and reads normal maps in both conventions") {
    const auto middle = [](const char* normal, const char* options = "") {
        const std::string keys = fmt::format(
            R"("params": {{"convention": {{"text": "opengl"}}}}, "outputs": {{"normal": {}}})",
            normal);
        return channel_at(sphere_of(keys, options), 32, 32);
    };
    const float up = middle("[0.5, 0.8, 0.9]");
    CHECK(up > middle("[0.5, 0.2, 0.9]") + 0.1);
    CHECK(middle("[0.2, 0.5, 0.9]") > middle("[0.8, 0.5, 0.9]") + 0.1);
    CHECK(middle("[0.5, 0.2, 0.9]", "--set convention=directx") == doctest::Approx(up));
}

TEST_CASE("the sphere shows the map the right way round, and metal has no diffuse light") {
    const Decoded marked =
        sphere_of(R"j("outputs": {"albedo": "color(uv.x > 0.5, uv.y > 0.5, 0)"})j");
    CHECK(channel_at(marked, 40, 24, 0) > channel_at(marked, 40, 24, 1) + 0.2);
    CHECK(channel_at(marked, 24, 40, 1) > channel_at(marked, 24, 40, 0) + 0.2);

    const auto middle = [](const char* orm) {
        return channel_at(
            sphere_of(fmt::format(R"("outputs": {{"albedo": "#ccc", "orm": {}}})", orm)), 32, 32);
    };
    CHECK(middle("[1, 0, 1]") < middle("[1, 0, 0]") - 0.1);
    CHECK(middle("[0.2, 0, 0]") < middle("[1, 0, 0]") - 0.1);
}

TEST_CASE("a sheet shows an output as its PNG would, and repeats it") {
    const Workspace here;
    here.write("a.json", R"({"size": 3000, "outputs": {"a": "uv.x < 0.5 ? #804020 : #2060c0"}})");
    here.ok("texkiln preview a.json --side 64 -o 'out/{seed}.png' --seed 3");
    const Decoded sheet = here.image("out/3.png");
    std::vector<long> reds;
    for (const int x : {20, 60, 90, 108, 124, 140})
        reds.push_back(std::lround(channel_at(sheet, x, 40, 0) * 255));
    CHECK(reds == std::vector<long>{0x80, 0x20, 0x80, 0x20, 0x80, 0x20});
}

TEST_CASE("preview takes volumes, animations and strips, and refuses what it cannot draw") {
    const Workspace here;
    here.ok(
        "for p in 'random-volume --size 9x7x3' 'fire --size 1 --frames 9' asin; do\n"
        "texkiln preview $p --side 64 -o sheets/ || exit; done");
    CHECK(here.ok("ls sheets") ==
          "asin_preview.png\nfire_preview.png\nrandom-volume_preview.png\n");

    here.write("nan.png", R"j({"size": 8, "outputs": {"a": "sqrt(p.x - 0.5)"}})j");
    for (const auto& [options, complaint] : {std::pair{"asin --sphere", "no material"},
                                             {"asin --side 5", "side"},
                                             {"asin --side 64 -o a.ktx2", "three channels"},
                                             {"nan.png", "nan.png:1:"},
                                             {"nan.png -o nan.png", "would replace"}}) {
        here.check_refused(fmt::format("texkiln preview {}", options), complaint);
    }
}
