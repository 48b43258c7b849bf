#include <doctest/doctest.h>

#include <cmath>

#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

/// Checks the expression as constants that are folded, and again with `one` known only at run time.
void check(const std::string& expression, const std::vector<float>& expected) {
    CAPTURE(expression);
    CHECK(largest_difference(value_of(expression, R"("one": 1)"), expected) < 1e-6);
    CHECK(largest_difference(value_of(expression, R"("one": "1 + pixel.x * pixel.y")"), expected) <
          1e-6);
}

}  // namespace

TEST_CASE("operators bind as in GLSL") {
    check("one + 2 * 3 - 8 / 4 / 2", {6});
    check("-one - -2.e0 + .5f", {1.5F});
    check("1 / (one + 1)", {0.5F});
    check("one < 2 == 2 > one", {1});
    check("one || 0 && 0", {1});
    check("!one + (3 * one && -2) + (one != 1) + (one <= 1) + (one >= 2)", {2});
    check("one > 1 ? 5 : one > 0 ? 6 : 7", {6});
    check("vec2(vec2(one, 2) == vec2(1, 2), vec2(one, 2) == vec2(1, 3))", {1, 0});
    check("one > 0 ? 2 : sqrt(-one)", {2});
}

TEST_CASE("vectors are built, swizzled and combined part by part") {
    check("vec4(vec2(one, 2), 3, 4).wzyx", {4, 3, 2, 1});
    check("vec3(one).rg * 2 + vec2(vec3(5, 6, 7))", {7, 8});
    check("cross(vec3(one, 2, 3), vec3(4, 5, 6))", {-3, 6, -3});
    check("vec3(dot(vec2(one, 2), vec2(3, 4)), length(vec2(3, 4 * one)), distance(one, 4))",
          {11, 5, 3});
    check("vec4(normalize(vec2(3 * one, 4)), reflect(vec2(one, -1), vec2(0, 1)))",
          {0.6F, 0.8F, 1, 1});
    CHECK(evaluate(R"({"size": 1, "outputs": {"a": [1, "1 + 1", [3, 4]]}})") ==
          std::vector<Plane>{{1}, {2}, {3}, {4}});
}

TEST_CASE("functions follow GLSL's definitions") {
    check("mod(vec2(-7, 7) * one, vec2(3, -3))", {2, -2});
    check("vec4(floor(-1.5 * one), ceil(-1.5 * one), trunc(-1.5 * one), fract(-1.25 * one))",
          {-2, -1, -1, 0.75F});
    check("round(vec4(0.5, 1.5, -2.6, 16777215) * one)", {0, 2, -3, 16777215});
    check("sign(vec3(-3, 0, 2) * one)", {-1, 0, 1});
    check("clamp(vec3(-1, 2.5, 9) * one, 2, 3) + saturate(vec3(-1, 0.5, 9))", {2, 3, 4});
    check("step(2, vec3(1, 2, 3) * one)", {0, 1, 1});
    check("smoothstep(1, 5, vec3(0, 2, 6) * one)", {0, 0.15625F, 1});
    check("vec2(smoothstep(5, 1, 4 * one), smoothstep(1, 1, one))", {0.15625F, 1});
    check("mix(vec2(0, 10), vec2(4, 20), 0.25 * one)", {1, 12.5F});
    check("pow(vec4(-2, 0, 0, 4), vec4(3, 0, 2, -0.5) * one)", {-8, 1, 0, 0.5F});
    check("vec2(pow(-1.5 * one, 5), pow(2 * one, 12))", {-7.59375F, 4096});
    check(
        "vec4(degrees(pi * one) / 180, radians(360 * one) / tau, inversesqrt(4 * one), abs(-one))",
        {1, 1, 0.5F, 1});
    check("vec4(tan(one), acos(0.3 * one), atan(2 * one), atan(-one, -2))",
          {std::tan(1.0F), std::acos(0.3F), std::atan(2.0F), std::atan2(-1.0F, -2.0F)});
    check("vec4(sinh(one), cosh(one), tanh(-one), tanh(500 * one))",
          {std::sinh(1.0F), std::cosh(1.0F), std::tanh(-1.0F), 1});
    check("vec2(exp(one), log(5 * one))", {std::exp(1.0F), std::log(5.0F)});
}

TEST_CASE("colours are linear light, and arithmetic keeps alpha") {
    constexpr float grey = 0.2158605F;  // ((128/255 + 0.055) / 1.055)^2.4
    check("#808080 * one", {grey, grey, grey});
    check("#f003 * 0.5 * one + 0.25", {0.75F, 0.25F, 0.25F, 0.2F});
    check("mix(#000, #ffffff00, 0.25 * one)", {0.25F, 0.25F, 0.25F, 0.75F});
    check("one > 1 ? #0000 : #fff", {1, 1, 1, 1});
    check("color(#800, 0.5 * one).ag", {0.5F, 0});
    check("color(one).a", {1});
    check("to_srgb(#808080 * one) * 255 / 128", {1, 1, 1});
    check("to_linear(vec4(128, 0, 255, 51) / 255 * one)", {grey, 0, 1, 0.2F});
}

TEST_CASE("p, uv and pixel place each texel") {
    const auto planes = [](const std::string& settings, const std::string& value,
                           const Evaluation& how = {}) {
        return evaluate(preset_of(settings, "", value), how);
    };
    CHECK(planes(R"("size": [2, 1])", "vec4(p, uv)") ==
          std::vector<Plane>{{0.25F, 0.75F}, {0.25F, 0.25F}, {0.25F, 0.75F}, {0.5F, 0.5F}});
    CHECK(planes(R"("size": [1, 2], "extent": [4, 8], "origin": [10, -20])", "vec4(p, pixel)") ==
          std::vector<Plane>{{12, 12}, {-18, -14}, {0, 0}, {0, 1}});
    CHECK(planes(R"("size": [3, 1], "grid": "corners", "extent": 10)", "vec2(p.x, uv.x)") ==
          std::vector<Plane>{{0, 5, 10}, {0, 0.5F, 1}});
    CHECK(planes(R"("size": [1, 1, 4], "frames": 8)",
                 "vec4(p.z, uv.z, t, frame + size.z + extent.z)",
                 {.frame = 2, .slice = 1}) == std::vector<Plane>{{1.5F}, {0.375F}, {0.25F}, {10}});
}

TEST_CASE("a node read elsewhere sees p, uv and pixel there, wrapped if the preset tiles") {
    const std::string node = R"j("n": "vec3(p.x, uv.x, pixel.x)")j";
    const std::string settings = R"("size": [4, 1], "extent": 8, "origin": [16, 0])";
    CHECK(evaluate(preset_of(settings, node, "n(p - vec2(2, 0))")) ==
          std::vector<Plane>{{15, 17, 19, 21}, {-0.125F, 0.125F, 0.375F, 0.625F}, {-1, 0, 1, 2}});
    CHECK(evaluate(preset_of(settings + R"(, "tile": true)", node, "n(p - vec2(2, 0))")) ==
          std::vector<Plane>{{23, 17, 19, 21}, {0.875F, 0.125F, 0.375F, 0.625F}, {3, 0, 1, 2}});
}

TEST_CASE("a preset's names hide built-in ones, and their order plays no part") {
    CHECK(evaluate(R"j({"outputs": {"t": "t + sin(p) + pi"}, "size": 1,
                       "nodes": {"t": "sin * 2", "sin": 100}, "params": {"pi": 3}})j")[0][0] ==
          303);
}

TEST_CASE("equal subexpressions are computed once, and unused nodes not at all") {
    const auto noises = [](const std::string& value) {
        const Compiled compiled = compile_text(preset_of(
            "", R"("a": {"type": "perlin"}, "b": {"type": "perlin"}, "c": {"type": "value"})",
            value));
        return std::ranges::count(compiled.program.code, texkiln::ir::Op::noise,
                                  &texkiln::ir::Instruction::op);
    };
    CHECK(noises("a + b * a") == 1);
    CHECK(noises("a(2 * p) + b(2 * p) + c") == 2);
    CHECK(noises("1 > 2 ? a : 0") == 0);
}
