#include <doctest/doctest.h>

#include "core/preset/library.h"
#include "tests/gpu/run_shader.h"
#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

constexpr int side = 64;

/// The shader evaluates `call`, a vec3 of `p`, at each texel's centre.
Plane run_glsl(const std::string& exported, const std::string& call) {
    return PlainShader(fmt::format(R"(#version 430
{0}
layout(local_size_x = {1}) in;
layout(std430, binding = 0) buffer Out {{ float values[]; }};
void main() {{
    vec2 p = (vec2(gl_GlobalInvocationID.xy) + 0.5) / {1}.0;
    vec3 v = vec3({2});
    for (int c = 0; c < 3; ++c) values[(gl_GlobalInvocationID.y * {1}u + gl_GlobalInvocationID.x) * 3u + uint(c)] = v[c];
}})",
                                   exported, side, call),
                       side * side * 3)
        .run(1, side);
}

Plane run_hlsl(const Workspace& here, const std::string& exported, const std::string& call) {
    here.write("a.hlsl", fmt::format(R"({0}
RWStructuredBuffer<float> values : register(u0);
[numthreads({1}, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {{
    float2 p = (float2(id.xy) + 0.5) / {1}.0;
    float3 v = {2};
    for (int c = 0; c < 3; ++c) values[(id.y * {1} + id.x) * 3 + c] = v[c];
}})",
                                     exported, side, call));
    const std::string glsl = here.ok(
        "glslangValidator -D -V -S comp -e main a.hlsl -o a.spv >log || { cat log >&2; exit 1; }\n"
        "spirv-cross a.spv --version 430 --no-es");
    return PlainShader(glsl, side * side * 3).run(1, side);
}

double share_apart(const Plane& a, const Plane& b) {
    REQUIRE(a.size() == b.size());
    double apart = 0;
    for (std::size_t i = 0; i < a.size(); ++i) apart += std::abs(a[i] - b[i]) <= 1e-3 ? 0 : 1;
    return apart / static_cast<double>(a.size());
}

/// Exports with `options`, and compares each language's `call` with a bake that also has `baked`.
void check_export(const Workspace& here, const std::string& options, const std::string& glsl_call,
                  const std::string& hlsl_call, const std::string& baked = "", int frame = 0) {
    CAPTURE(options);
    const std::string common = fmt::format("{} --size {}", options, side);
    const Plane frames = floats_in(here.ok(
        fmt::format("texkiln render {} {} -o - --format raw --depth float", common, baked)));
    const auto first = frames.begin() + frame * side * side * 3;
    const Plane expected(first, first + side * side * 3);
    CHECK(share_apart(run_glsl(here.ok("texkiln export --lang glsl " + common), glsl_call),
                      expected) <= 0.001);
    CHECK(share_apart(run_hlsl(here, here.ok("texkiln export --lang hlsl " + common), hlsl_call),
                      expected) <= 0.001);
}

}  // namespace

TEST_CASE("exported GLSL and HLSL match the baked image") {
    const Workspace here;
    check_export(here, "marble --output albedo --seed 5", "tk_marble_albedo(p)",
                 "tk_marble_albedo(p)");
    check_export(here, "sand --output normal", "tk_sand_normal(p)", "tk_sand_normal(p)");
    check_export(here, "clouds --frames 4", "tk_clouds_color(p, 3.0)", "tk_clouds_color(p, 3.0)",
                 "", 3);
}

TEST_CASE("tables, generators and shader hashes export too") {
    const Workspace here;
    here.write(
        "a.json",
        preset_of(
            "",
            R"("g": {"type": "lcg"}, "d": {"type": "distribution", "in": "g.r", "method": "table"},
                                         "n": {"type": "table", "values": [-1, 2e-9, 3], "in": "uv.x * 3"})",
            "vec3(d + n, snoise(vec3(p * 5, 1)), sin_hash(uv, 2))"));
    check_export(here, "a.json", "tk_a_out(p)", "tk_a_out(p)");
}

TEST_CASE("params are arguments, unless they shape the code") {
    const Workspace here;
    here.write("a.json", R"j({"params": {"cells": 5, "k": 1, "tint": "#808080", "shift": [0, 0]},
        "nodes": {"n": {"type": "simplex", "frequency": "cells", "at": "vec3(p * k + shift, k)"}, "w": {"type": "white"}},
        "outputs": {"o": "tint * pow(n, k) + w * round(3 * uv.x) + random(pixel)"}})j");
    check_export(here, "a.json --set cells=3", "tk_a_o(p, 1.5, vec3(1, 0, 0), vec2(0.25, -4))",
                 "tk_a_o(p, 1.5, float3(1, 0, 0), float2(0.25, -4))",
                 "--set k=1.5 --set tint=#f00 --set shift=0.25,-4");
}

TEST_CASE("names and descriptions stay text") {
    const Workspace here;
    here.write("9 é-.json", R"({"description": "a\\\n#error b */ \u2028\\",
        "params": {"float": {"default": 1, "description": "\n#error c\\"}, "a__b": 2, "a_b": 3, "v0": 4, "gl_x": 5},
        "outputs": {"table": "vec3(float, a__b * a_b, v0 + gl_x) * uv.x"}})");
    check_export(here, "'9 é-.json'", "tk_9_table(p)", "tk_9_table(p)");
}

TEST_CASE(
    "all built-in presets without filters export as GLSL 3.30 and ES 3.00, and go in one shader "
    "together") {
    const Workspace here;
    std::string all;
    for (const preset::BuiltIn& preset : preset::built_in_presets()) {
        const Outcome exported =
            here.run(fmt::format("texkiln export {} --lang glsl", preset.name));
        CAPTURE(exported.err);
        const bool has_planes = !compile_text(std::string(preset.text)).program.passes.empty();
        CHECK(exported.status == (has_planes ? 1 : 0));
        all += exported.out;
    }
    for (const char* heading :
         {"#version 330", "#version 300 es\nprecision highp float;\nprecision highp int;"}) {
        here.write("a.frag", fmt::format("{}\n{}\nvoid main() {{}}\n", heading, all));
        here.ok("glslangValidator a.frag >log || { cat log >&2; exit 1; }");
    }
}
