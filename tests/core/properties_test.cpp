// What must hold for every graph, tried on random ones. TEXKILN_ROUNDS=N tries N times as many.
#include <doctest/doctest.h>

#include <cmath>
#include <cstdlib>

#include "core/compile/lowering.h"
#include "core/cpu/interpreter.h"
#include "core/filters/passes.h"
#include "tests/support/evaluate.h"
#include "tests/support/random_examples.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

struct Trial {
    RandomGraph graph;
    Compiled compiled;
    std::vector<Plane> expected;  ///< By the portable kernels, without the grid path.
};

const std::vector<Trial>& trials() {
    static const std::vector<Trial> all = [] {
        const char* const rounds = std::getenv("TEXKILN_ROUNDS");
        std::vector<Trial> made(seeds_for_every_node() *
                                (rounds != nullptr ? std::stoi(rounds) : 2));
        for (int seed = 0; Trial & trial : made) {
            trial.graph = random_graph(seed++);
            trial.compiled = compile_text(trial.graph.preset);
            trial.expected = trial.compiled.evaluate(trial.compiled.moment(), {"portable", true});
        }
        return made;
    }();
    return all;
}

void check_same_bits(const std::vector<Plane>& actual, const std::vector<Plane>& expected) {
    REQUIRE(actual.size() >= expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) CHECK(same_bits(actual[i], expected[i]));
}

/// Some of the channels of a preset's first output.
Compiled compile_channels(const std::string& text, std::size_t count, ir::Sampling sampling) {
    const compile::Graph graph =
        compile::make_graph(preset::read_preset(preset::BuiltIn{"test", text}.source()));
    compile::Lowering lowering(graph);
    return {graph.canvas, lowering.program(lowering.output(0).parts().first(count), sampling)};
}

}  // namespace

TEST_CASE("random graphs: nearly all are pictures, not flat fields") {
    const auto is_flat = [](const Trial& trial) { return !(deviation(trial.expected[0]) > 1e-3); };
    CHECK(std::ranges::count_if(trials(), is_flat) < std::ssize(trials()) / 5);
}

TEST_CASE("random graphs: every instruction set gives the same bits, by the grid path too") {
    for (const auto& [graph, compiled, expected] : trials()) {
        const std::string& text = graph.preset;
        CAPTURE(text);
        for (const cpu::Simd& simd : cpu::available_simd()) {
            check_same_bits(compiled.evaluate(compiled.moment(), {std::string(simd.name)}),
                            expected);
        }
    }
}

TEST_CASE("random graphs: a crop is that part of the whole") {
    for (int turn = 0; const Trial& trial : trials()) {
        CAPTURE(trial.graph.preset);
        const int left = ++turn * 7 % 60;
        const int top = turn * 5 % 35;
        const int width = 1 + turn * 11 % (67 - left);
        const int height = 1 + turn * 3 % (37 - top);
        std::vector<Plane> parts;
        for (const Plane& whole : trial.expected) {
            Plane& part = parts.emplace_back();
            for (int y = top; y < top + height; ++y) {
                std::copy_n(&whole[y * 67 + left], width, std::back_inserter(part));
            }
        }
        const ir::Program& program = trial.compiled.program;
        const cpu::Simd& simd = cpu::simd_named("auto");
        const ir::Moment moment =
            filters::Passes(program, simd).with_planes(trial.compiled.moment());
        check_same_bits(cpu::Interpreter(program, simd)
                            .evaluate(moment, cpu::indices(left, width), cpu::indices(top, height)),
                        parts);
    }
}

TEST_CASE(
    "random graphs: reusing planes and scratch space, and dropping dead code, change no bit") {
    for (const Trial& trial : trials()) {
        CAPTURE(trial.graph.preset);
        // Values are computed again, not fetched, and each keeps its place until the end.
        Compiled wasteful = compile_channels(trial.graph.preset, 3, ir::Sampling::anywhere);
        for (ir::Id id = 0; const ir::Instruction& instruction : wasteful.program.code) {
            if (instruction.type == ir::Type::real) wasteful.program.results.push_back(id);
            ++id;
        }
        check_same_bits(wasteful.evaluate(wasteful.moment()), trial.expected);

        const Compiled lean = compile_channels(trial.graph.preset, 1, ir::Sampling::at_texels);
        check_same_bits(trial.expected, lean.evaluate(lean.moment()));
    }
}

TEST_CASE("random graphs: folding, sharing and hoisting change no more than rounding does") {
    std::size_t optimised_size = 0;
    std::size_t unoptimised_size = 0;
    for (const Trial& trial : trials()) {
        CAPTURE(trial.graph.preset);
        const Compiled unoptimised = compile_text(trial.graph.unoptimised);
        optimised_size += trial.compiled.program.code.size();
        unoptimised_size += unoptimised.program.code.size();
        const std::vector<Plane> actual =
            unoptimised.evaluate(unoptimised.moment(), {"auto", true});
        for (std::size_t i = 0; i < actual.size(); ++i) {
            // Literals fold in double precision, so a rare texel may land across an edge.
            std::size_t apart = 0;
            for (std::size_t j = 0; j < actual[i].size(); ++j) {
                apart += std::abs(actual[i][j] - trial.expected[i][j]) <= 1e-3 ? 0 : 1;
            }
            CHECK(apart <= actual[i].size() / 100);
        }
    }
    CHECK(unoptimised_size > optimised_size * 5 / 4);
}
