#include <doctest/doctest.h>

#include "core/base/text.h"
#include "core/cpu/schedule.h"
#include "core/cpu/simd.h"
#include "core/nodes/catalogue.h"
#include "tests/support/evaluate.h"
#include "tests/support/examples.h"

using namespace texkiln;
using namespace texkiln::test;

TEST_CASE("every instruction set, by the grid path or the general one, gives the portable bits") {
    for (const Example& example : node_examples()) {
        CAPTURE(example.preset);
        const std::vector<Plane> expected = evaluate(example.preset, {"portable", true});
        REQUIRE(largest_difference(expected[0], expected[0]) == 0);  // No NaN.
        for (const cpu::Simd& simd : cpu::available_simd()) {
            for (const bool general : {false, true}) {
                CAPTURE(simd.name);
                const std::vector<Plane> actual =
                    evaluate(example.preset, {std::string(simd.name), general});
                for (std::size_t i = 0; i < expected.size(); ++i)
                    CHECK(same_bits(actual[i], expected[i]));
            }
        }
    }
}

TEST_CASE("the examples use every type of node") {
    const std::vector<Example> examples = node_examples();
    for (const std::string_view name : names_of(nodes::catalogue())) {
        CAPTURE(name);
        CHECK(std::ranges::any_of(examples, [&](const Example& example) {
            return example.preset.find(fmt::format(R"("type": "{}")", name)) != std::string::npos;
        }));
    }
}

TEST_CASE("the grid path is taken just where samples lie in rows") {
    const cpu::Routines& routines = *cpu::simd_named("auto").routines;
    const auto takes_grid = [&](const std::string& node) {
        const Compiled compiled =
            compile_text(preset_of(R"("tile": true)", R"("a": {"type": "perlin"}, "n": )" + node));
        const cpu::Schedule schedule =
            make_schedule(compiled.program, routines, cpu::Path::fastest);
        return std::ranges::count(schedule.steps, routines.noise({}).grid, &cpu::Step::noise) > 0;
    };
    CHECK(takes_grid(R"("a")"));
    CHECK(takes_grid(R"({"type": "normal", "in": "a"})"));
    CHECK(takes_grid(
        R"({"type": "transform", "in": "a", "rotate": 180, "repeat": 2, "offset": 0.3})"));
    CHECK_FALSE(takes_grid(R"j("a(p.yx)")j"));
    CHECK_FALSE(takes_grid(R"j("a(p + p.x * p.y)")j"));
}

TEST_CASE("processors agree where their own instructions do not") {
    const std::string preset =
        preset_of(R"("size": 16)", R"j("nan": "sqrt(-1 - p.x)", "zero": "0 * (p.x - 0.5)",
                            "n": {"type": "perlin", "at": "p * 1e12", "octaves": 3})j",
                  "vec4(min(p.y, nan) + max(p.y, nan), min(zero, -zero), max(zero, -zero), n + "
                  "sin(p.x * 1e20))");
    const std::vector<Plane> expected = evaluate(preset, {"portable"});
    for (const cpu::Simd& simd : cpu::available_simd()) {
        const std::vector<Plane> actual = evaluate(preset, {std::string(simd.name)});
        for (std::size_t i = 0; i < expected.size(); ++i) CHECK(same_bits(actual[i], expected[i]));
    }
}
