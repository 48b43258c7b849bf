// Colour LUTs, as their readers see them.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <sstream>

#include "tests/support/command.h"

using namespace texkiln::test;

namespace {

using Rgb = std::array<double, 3>;

double encoded(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

double linear(double code) {
    return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4);
}

void check_near(const Rgb& found, const Rgb& expected, double tolerance) {
    for (int c = 0; c < 3; ++c) {
        INFO(found[c], " should be ", expected[c]);
        CHECK(std::abs(found[c] - expected[c]) <= tolerance);
    }
}

class Grading : public Workspace {
public:
    /// What OpenColorIO makes of `color` with the LUT that `arguments` describe.
    Rgb applied(const std::string& arguments, const Rgb& color) const {
        std::istringstream text(ok(fmt::format("texkiln lut {} -o a.cube && ociochecklut a.cube {}",
                                               arguments, fmt::join(color, " "))));
        Rgb result = {};
        REQUIRE(static_cast<bool>(text >> result[0] >> result[1] >> result[2]));
        return result;
    }

    /// Checks that each texel of an identity strip is its own place in the lattice.
    void check_strip(const std::string& arguments, const std::string& file, int side,
                     bool upward) const {
        CAPTURE(arguments);
        ok("texkiln lut " + arguments);
        const Decoded strip = image(file);
        REQUIRE(strip.width == side * side);
        REQUIRE(strip.height == side);
        double largest = 0;
        for (int i = 0; i < side * side * side; ++i) {
            const int row = i / strip.width;
            const std::array place = {i % side, upward ? side - 1 - row : row, i / side % side};
            for (int c = 0; c < 3; ++c) {
                const double value = strip.values[i * strip.channels + c];
                largest = std::max(largest, std::abs(value - place[c] / (side - 1.0)));
            }
        }
        CHECK(largest < (strip.type == "float" ? 1e-6 : 0.501 / 255));
    }
};

}  // namespace

TEST_CASE_FIXTURE(Grading, "OpenColorIO applies a .cube, whose entry i stands for i/(N-1)") {
    check_near(applied("identity", {0.1, 0.55, 0.9}), {0.1, 0.55, 0.9}, 2e-6);
    CHECK(mentions(read("a.cube"), "\nLUT_3D_SIZE 33\n0.000000 0.000000 0.000000\n0.031250 0"));
    check_near(applied("--expr 'color(x.gbr)' --size 2", {0.1, 0.55, 0.9}), {0.55, 0.9, 0.1}, 2e-6);
    // A colour is mapped in linear light and encoded again, and data is written as it is.
    check_near(applied("--expr 'x / 2' --size 5", {0.25, 0.5, 1}),
               {encoded(linear(0.25) / 2), encoded(linear(0.5) / 2), encoded(0.5)}, 2e-6);
    check_near(applied("--expr x.g --size 5", {0, 0.5, 1}), {linear(0.5), linear(0.5), linear(0.5)},
               2e-6);
}

TEST_CASE_FIXTURE(Grading, "a preset reads its colour from 'input', or is a volume already") {
    write("p.json", R"j({"size": [9, 4], "tile": true, "params": {"color": 0.5},
        "nodes": {"input": "#ff0000"}, "outputs": {"o": "input * color"}})j");
    check_near(applied("p.json --size 3", {0, 0, 1}), {0, 0, encoded(0.5)}, 2e-6);
    ok("texkiln render p.json -o p.exr");
    CHECK(image("p.exr").values[0] == 0.5F);

    // The picture to try it on need not be there.
    write("shot.json", R"j({"size": "input", "samples": 4, "outputs": {"o": "input"},
        "nodes": {"input": {"type": "image", "file": "none.png"}}})j");
    check_strip("shot.json --size 4", "shot.png", 4, false);

    write("v.json", R"j({"size": [4, 4, 4], "outputs": {"o": "uv"}})j");
    check_near(applied("v.json", {0.1, 0.55, 0.9}), {0.1, 0.55, 0.9}, 2e-6);
    check_strip("v.json --strip unity", "v.png", 4, true);
}

TEST_CASE_FIXTURE(Grading, "green rises in Unity's strip, and falls in Unreal's") {
    check_strip("identity --strip unity", "identity.png", 32, true);
    check_strip("identity --strip unreal", "identity.png", 16, false);
    check_strip("identity", "identity.png", 32, false);
    check_strip("--expr x --strip UNITY --size 65 -o a.exr", "a.exr", 65, true);
    check_strip("--expr x --strip unreal --size 2 -o a.dds", "a.dds", 2, false);
    CHECK(read("identity.png").find("sRGB") == std::string::npos);
}

TEST_CASE_FIXTURE(Grading, "a colour LUT is a 3D texture where the format holds one") {
    ok("texkiln lut identity --size 2 -o a.dds && texkiln lut --expr x --size 2x2x2 -o b.dds");
    CHECK(image("a.dds").values == std::vector<float>{0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0,
                                                      1, 1, 1, 0, 1, 0, 0, 1, 1, 1, 0,
                                                      1, 1, 0, 1, 1, 1, 1, 1, 1, 1});
    CHECK(read("a.dds") == read("b.dds"));
}

TEST_CASE_FIXTURE(Grading, "the tone curves and the grade follow their formulas") {
    // An input of 1 is 4 in the scene, unless `white` says otherwise.
    check_near(applied("tone-reinhard --size 3", {0, 1, 0.5}),
               {0, 1, encoded(0.85616 * (1 + 0.85616 / 16) / 1.85616)}, 1e-5);
    check_near(applied("tone-filmic --set white=1", {0, 1, 1}),
               {0, encoded(2.54 / 3.16), encoded(2.54 / 3.16)}, 1e-5);
    // Below its knee, PBR Neutral takes 0.04 away. Above, pure red at 4 has the peak 0.983448.
    check_near(
        applied("tone-neutral --set white=1", {0.5, 0.75, 0.5}),
        {encoded(linear(0.5) - 0.04), encoded(linear(0.75) - 0.04), encoded(linear(0.5) - 0.04)},
        1e-5);
    const double whitened = encoded(0.983448 * (1 - 1 / (0.15 * (4 - 0.983448) + 1)));
    check_near(applied("tone-neutral", {1, 0, 0}), {encoded(0.983448), whitened, whitened}, 1e-5);

    const std::string neutral = "grade --set contrast=0 --set toning=0 --set saturation=";
    check_near(applied(neutral + "1", {0.1, 0.55, 0.9}), {0.1, 0.55, 0.9}, 1e-5);
    check_near(applied(neutral + "0 --set exposure=1", {1, 0, 0}),
               {encoded(0.4252), encoded(0.4252), encoded(0.4252)}, 1e-5);
    check_near(applied("grade", {1, 1, 1}), {1, 1, 1}, 1e-5);
}

TEST_CASE_FIXTURE(Grading, "the black-body ramp has the chromaticities that Robertson published") {
    // Mireds, and CIE 1960 u and v: Wyszecki and Stiles, Color Science, 2nd edition, page 228.
    for (const auto& [mireds, u, v] : {Rgb{10, 0.18066, 0.26589},
                                       {50, 0.18388, 0.27709},
                                       {100, 0.19032, 0.29326},
                                       {150, 0.19962, 0.30921},
                                       {250, 0.22511, 0.33439},
                                       {350, 0.25591, 0.34951},
                                       {500, 0.30505, 0.35907}}) {
        const std::vector<float> rgb = floats_in(ok(fmt::format(
            "texkiln lut black-body --size 2x1 --set hot={} --format raw --depth float -o -",
            1e6 / mireds)));
        const double x = 0.4124 * rgb[3] + 0.3576 * rgb[4] + 0.1805 * rgb[5];
        const double y = 0.2126 * rgb[3] + 0.7152 * rgb[4] + 0.0722 * rgb[5];
        const double z = 0.0193 * rgb[3] + 0.1192 * rgb[4] + 0.9505 * rgb[5];
        check_near(
            {4 * x / (x + 15 * y + 3 * z), 6 * y / (x + 15 * y + 3 * z), std::max(rgb[3], rgb[5])},
            {u, v, 1}, 1e-4);
    }
}

TEST_CASE_FIXTURE(Grading, "what would not be a colour LUT is refused") {
    for (const auto& [arguments, message] : std::initializer_list<std::array<const char*, 2>>{
             {"asin -o a.cube", "'asin' has no node 'input'"},
             {"identity --strip godot", "expected unity or unreal"},
             {"identity --strip unity -o a.cube", "not to a .cube LUT"},
             {"identity --atlas auto -o a.cube", "not to a .cube LUT"},
             {"identity --strip unity --atlas auto", "--strip has laid the slices out already"},
             {"identity --size 256x16", "expected N, for a colour LUT"},
             {"identity --size 1", "from 2 to 256"},
             {"identity --crop 0,0,2,2", "does not apply to a colour LUT"},
             {"identity --mips -o a.ktx2", "no use for --mips"},
             {"identity -o '{slice}.cube'", "a file for each slice"},
             {"--expr 'color(x, 0.5)' -o a.cube", "holds at most 3"}}) {
        check_refused(std::string("texkiln lut ") + arguments, message);
    }
    CHECK(names().empty());
}
