// Input as people write it, and input that asks for too much.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

/// `count` copies of `form` with commas between. In each, {0} counts from 1 and {1} from 0.
std::string repeated(int count, std::string_view form) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += (i == 0 ? "" : ",") + fmt::format(fmt::runtime(form), i + 1, i);
    }
    return text;
}

}  // namespace

TEST_CASE("input: comments, letter case, whole decimals and odd paths change nothing") {
    const Workspace here;
    here.write("clean.json", R"({"size": 8, "seed": 3, "grid": "corners",
        "nodes": {"n": {"type": "worley", "feature": "f2-f1", "octaves": 2}},
        "outputs": {"o": {"value": "n * #a0b1c2", "depth": 16}}})");
    here.ok("mkdir 'mes é 材'");
    here.write(
        "mes é 材/My Preset.JSON",
        "\xEF\xBB\xBF// Tränen\r\n{\t\"size\": 8.0, \"seed\": 3e0, \"grid\": \"Corners\",\r\n"
        R"("nodes": {"n": {"type": "Worley", "feature": "F2-F1", /* why */ "octaves": 2.0}},)"
        "\r\n"
        R"("outputs": {"o": {"value": " n*#A0B1C2 ", "depth": 16.0}}} // end)");
    here.ok(
        "texkiln render clean.json && texkiln render 'mes é 材/My Preset.JSON' -o 'ü 2/A b.PNG'");
    CHECK(bool(here.read("ü 2/A b.PNG") == here.read("clean.png")));
}

TEST_CASE("input: past a limit, the refusal is quick, small and short") {
    const std::string perlin = R"("n0": {"type": "perlin"},)";
    const std::string long_name(100000, 'a');
    const std::string sum =
        R"j("n{0}": {{"type": "sum", "in": "n{1}(p + index)", "count": 4096}})j";
    const std::string too_large = "expands to more than 100000 operations";
    const std::vector<std::array<std::string, 3>> cases = {
        // Settings, nodes, and part of the message.
        {"", R"("n": ")" + std::string(5 << 20, ' ') + '"', "larger than 4 MiB"},
        {"", R"("n": [)" + repeated(1000, repeated(1001, "0")) + "]", "more than 1000000 values"},
        {"", repeated(10001, R"("n{0}": 0)"), "more than 10000 nodes"},
        {R"("size": 2e6)", "", "from 1 to 1048576"},
        {R"("size": [1, 1, 1e6], "frames": 1e6)", "", "may write 2000000 files"},
        {"", perlin + repeated(3, sum), too_large},
        {R"("samples": 64)", perlin + repeated(3, sum), too_large},
        {R"("samples": 64)", perlin + repeated(1, sum), "this preset can have"},
        {R"("samples": 64)",
         R"("n0": 1,)" + repeated(3, R"("n{0}": {{"type": "sum", "in": "n{1}", "count": 4096}})"),
         too_large},
        {"", perlin + repeated(4, R"("n{0}": {{"type": "scatter", "in": "n{1}", "size": 3}})"),
         too_large},
        {"",
         R"("n0": {"type": "table", "in": "p.x", "values": [)" + repeated(65536, "1") + "]}," +
             repeated(2, sum),
         too_large},
        {"",
         repeated(9999,
                  R"("n{0}": {{"type": "perlin", "frequency": {0}, "at": "p * {0} + 1 / {0}"}})"),
         too_large},
        {"",
         fmt::format(R"("n": {{"type": "plane_waves", "a": [{0}], "b": [{0}], "profile": [{0}]}})",
                     repeated(65536, "{0}")),
         too_large},
        {R"("size": [4, 4, 4])", R"("n": {"type": "scatter", "in": 1, "size": 16, "count": 16})",
         too_large},
        {"", perlin + repeated(600, R"("n{0}": {{"type": "blur", "in": "n{1} * 2"}})"),
         "more than 500 planes"},
        {"", R"("n": {"type": "blur", "in": "p.x", "sigma": 1e9})", "texels at once"},
        {"", repeated(600, R"("n{0}": {{"type": "preset", "from": "noise"}})"),
         "more than 500 times"},
        {"", repeated(400, R"("n{0}": {{"type": "preset", "from": "wordy.json"}})"),
         "more than 4 MiB"},
        {"", R"("n": {"type": "preset", "from": ")" + long_name + R"("})",
         "a text may have 4096 bytes"},
        {"", fmt::format(R"("n": "{0}", "{0}": "n")", long_name), "may have 128 characters"},
        {"", R"j("n": "min()j" + repeated(2000000, "1") + R"j()")j", "more than 100000 names"},
    };
#ifdef TEXKILN_SANITIZED
    const std::string caps;
#else
    const std::string caps = "ulimit -v 2000000 -t 3;";  // They take a fifth of that, or less.
#endif
    const Workspace here;
    here.write("wordy.json",
               preset_of(R"("description": ")" + std::string(1 << 20, 'a') + '"', "", "0"));
    for (const auto& [settings, nodes, message] : cases) {
        here.write("a.json", preset_of(settings, nodes, mentions(nodes, R"("n":)") ? "n" : "0"));
        const Outcome outcome = here.run(caps + "texkiln render a.json");
        const std::string start = nodes.substr(0, 100);
        INFO(start, "\n", outcome.err.substr(0, 1000));
        CHECK(outcome.status == 1);
        CHECK(mentions(outcome.err, message));
        CHECK(std::ranges::count(outcome.err, '\n') <= 4);
        CHECK(outcome.err.size() < 1000);
    }
}

TEST_CASE(
    "input: a sweep of too many files, or a shader of too many arguments, is refused at once") {
    const Workspace here;
    here.write("m.json", R"({"jobs": [{"preset": "noise", "frames": 3, "out": "{seed}_{frame}.png",
        "sweep": {"seed": {"from": 1, "to": 1000000}}}]})");
    here.check_refused("ulimit -t 20; texkiln batch m.json", "may write 2000000 files");
    here.write("a.json",
               fmt::format(R"({{"params": {{{}}}, "outputs": {{{}}}}})",
                           repeated(1000, R"("k{0}": 1)"), repeated(1000, R"("o{0}": "p.x")")));
    here.check_refused("texkiln export a.json --lang glsl", "more than 100000 arguments");
}

TEST_CASE("input: a curly quote that should close a string is named") {
    const Workspace here;
    here.write("a.json", R"({"nodes": {"k": "p.x”}, "outputs": {"o": "k"}})");
    here.check_refused("texkiln check a.json", "this line has a curly quote");
}

TEST_CASE("input: of thousands of mistakes, the first ten are reported") {
    const Workspace here;
    here.write("a.json", preset_of("", repeated(10000, R"("generated_{0}": "generatd_{1}")"), "0"));
    const Outcome outcome = here.run("ulimit -t 20; texkiln check a.json");
    CHECK(outcome.status == 1);
    CHECK(std::ranges::count(outcome.err, '^') == 10);
}
