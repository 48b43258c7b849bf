#include <doctest/doctest.h>

#include <cmath>

#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

void check_node(const std::string& node, const std::vector<float>& expected) {
    CAPTURE(node);
    CHECK(largest_difference(value_of("n", R"("n": {)" + node + "}"), expected) < 1e-6);
}

/// The node over five texels, with `x` at 0, 1/4, 1/2, 3/4 and 1.
void check_curve(const std::string& node, const Plane& expected) {
    CAPTURE(node);
    const std::string preset =
        preset_of(R"("size": [5, 1], "grid": "corners")", R"("x": "uv.x", "n": {)" + node + "}");
    CHECK(largest_difference(evaluate(preset)[0], expected) < 1e-6);
}

/// Where the node puts a 4 by 4 picture whose texels hold their own numbers, 0 to 15.
Plane moved(const std::string& node) {
    return evaluate(
        preset_of(R"("size": 4, "tile": true)",
                  R"("a": "pixel.y * 4 + pixel.x", "n": {"in": "a", )" + node + "}"))[0];
}

}  // namespace

TEST_CASE("ramp") {
    const std::string ramp = R"("type": "ramp", "in": "x", )";
    check_curve(ramp + R"("stops": [[0.75, 0], [0.125, 2], [0.375, 6]])", {2, 4, 4, 0, 0});
    check_curve(ramp + R"("stops": [[0, 0], [0.5, 1], [0.5, 5], [1, 7]])", {0, 0.5F, 5, 6, 7});
    check_curve(ramp + R"("stops": [[0, 0], [1, 1]], "interpolation": "smooth")",
                {0, 0.15625F, 0.5F, 0.84375F, 1});
    check_curve(ramp + R"("stops": [[0.1, 3], [0.5, 4], [0.9, 5]], "interpolation": "constant")",
                {3, 3, 4, 4, 5});
    check_curve(ramp + R"("stops": [[0.5, "x"]])", {0, 0.25F, 0.5F, 0.75F, 1});
    check_node(R"("type": "ramp", "in": 0.25, "stops": [[0, "#f00"], [1, "#00f0"]])",
               {0.75F, 0, 0.25F, 0.75F});
}

TEST_CASE("levels") {
    const std::string levels = R"("type": "levels", "in": "x", )";
    check_curve(levels + R"("in_low": 0.25, "in_high": 0.75, "out_low": 10, "out_high": 2)",
                {10, 10, 6, 2, 2});
    check_curve(levels + R"("in_low": 0.25, "in_high": 0.75, "clamp": false)",
                {-0.5F, 0, 0.5F, 1, 1.5F});
    check_curve(levels + R"("gamma": 2)", {0, 0.5F, std::sqrt(0.5F), std::sqrt(0.75F), 1});
    check_curve(levels + R"("in_low": 0.5, "in_high": 0.5)", {0, 0, 1, 1, 1});
    check_node(R"("type": "levels", "in": "#f003", "out_high": 0.5)", {0.5F, 0, 0, 0.2F});
}

TEST_CASE("blend modes follow the W3C's formulas") {
    const std::vector<std::pair<std::string, std::vector<float>>> modes = {
        {"normal", {0.6F, 0.4F}},
        {"add", {0.8F, 1.2F}},
        {"subtract", {-0.4F, 0.4F}},
        {"multiply", {0.12F, 0.32F}},
        {"screen", {0.68F, 0.88F}},
        {"overlay", {0.24F, 0.76F}},
        {"hard_light", {0.36F, 0.64F}},
        {"soft_light", {0.2496F, 0.768F}},
        {"darken", {0.2F, 0.4F}},
        {"lighten", {0.6F, 0.8F}},
        {"difference", {0.4F, 0.4F}},
        {"dodge", {0.5F, 1}},
        {"burn", {0, 0.5F}}};
    for (const auto& [mode, expected] : modes) {
        check_node(
            fmt::format(R"("type": "blend", "base": [0.2, 0.8], "layer": [0.6, 0.4], "mode": "{}")",
                        mode),
            expected);
    }
    check_node(R"("type": "blend", "base": [0, 0.5], "layer": 1, "mode": "dodge")", {0, 1});
}

TEST_CASE("blend honours opacity, mask and alpha") {
    check_node(R"("type": "blend", "base": 2, "layer": 10, "opacity": 0.5, "mask": 0.5)", {4});
    check_node(R"("type": "blend", "base": "#f00", "layer": "#00f3")", {0.8F, 0, 0.2F});
    check_node(R"("type": "blend", "base": "#f003", "layer": "#00f3")",
               {0.16F / 0.36F, 0, 0.2F / 0.36F, 0.36F});
    check_node(R"("type": "blend", "base": "#f000", "layer": "#00f3", "mode": "multiply")",
               {0, 0, 1, 0.2F});
    check_node(R"("type": "blend", "base": "#f000", "layer": "#00f0")", {1, 0, 0, 0});
}

TEST_CASE("transform moves the picture, clockwise and about its centre") {
    const std::string transform = R"("type": "transform", )";
    CHECK(moved(transform + R"("offset": [0.25, 0])") ==
          Plane{3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14});
    CHECK(moved(transform + R"("rotate": 90)") ==
          Plane{12, 8, 4, 0, 13, 9, 5, 1, 14, 10, 6, 2, 15, 11, 7, 3});
    CHECK(moved(transform + R"("scale": 2)") ==
          Plane{5, 5, 6, 6, 5, 5, 6, 6, 9, 9, 10, 10, 9, 9, 10, 10});
    CHECK(moved(transform + R"("scale": [1, -1])") ==
          Plane{12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3});
    CHECK(evaluate(preset_of(R"("size": [4, 1])",
                             R"("n": {"type": "transform", "in": "p.x", "repeat": 2})"))[0] ==
          Plane{0.25F, 0.75F, 0.25F, 0.75F});
}

TEST_CASE("warp pushes the picture") {
    const Plane down = {12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    CHECK(moved(R"("type": "warp", "by": 1, "amount": 0.5, "angle": 90)") == down);
    CHECK(moved(R"("type": "warp", "by": [0, 1], "neutral": 0, "amount": 0.25)") == down);
}

TEST_CASE("transformed and warped chunks meet") {
    const std::string nodes =
        R"("a": {"type": "perlin"}, "b": {"type": "warp", "in": "a", "by": "a"},
                                 "n": {"type": "transform", "in": "b", "rotate": 20, "scale": 1.5})";
    const auto chunk = [&](double x) {
        return evaluate(
            preset_of(fmt::format(R"("size": [33, 1], "grid": "corners", "origin": [{}, 1e8])", x),
                      nodes))[0];
    };
    CHECK(chunk(1e8).back() == doctest::Approx(chunk(1e8 + 1).front()).epsilon(1e-4));
}

TEST_CASE("a known slope decodes to its angle at any size, with green as labelled") {
    // Ground that rises to the right faces left, and ground that rises downward faces up.
    const double length = std::sqrt(0.3 * 0.3 + 0.6 * 0.6 + 1);
    for (const char* settings :
         {R"("size": 4)", R"("size": [300, 7])", R"("size": 9, "extent": [5, 2])"}) {
        for (const bool opengl : {true, false}) {
            const std::vector<Plane> normal = evaluate(preset_of(
                settings,
                fmt::format(
                    R"("n": {{"type": "normal", "in": "p.x + 2 * p.y", "height": 0.3, "convention": "{}"}})",
                    opengl ? "opengl" : "directx")));
            const std::array expected = {-0.3 / length, (opengl ? 0.6 : -0.6) / length, 1 / length};
            for (int i = 0; i < 3; ++i) {
                CHECK(largest_difference(normal[i],
                                         Plane(normal[i].size(), expected[i] / 2 + 0.5)) < 1e-5);
            }
        }
    }
}
