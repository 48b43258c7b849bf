#include <doctest/doctest.h>

#include "core/preset/library.h"
#include "tests/support/evaluate.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

/// The first message and its hint, without the position and the excerpt.
std::string gist(const std::string& preset) {
    std::string text = diagnostics_of(preset);
    const std::size_t start = text.find("error: ");
    if (start == std::string::npos) return text;
    std::string result = text.substr(start + 7, text.find('\n') - start - 7);
    const std::size_t hint = text.find("\nhint: ");
    if (hint != std::string::npos && hint < text.find("error: ", start + 1)) {
        result += "; " + text.substr(hint + 7, text.find('\n', hint + 1) - hint - 7);
    }
    return result;
}

std::string node_gist(const std::string& node) {
    return gist(
        preset_of(R"("params": {"k": 2, "word": {"text": "x"}})", R"("m": "p.x", "n": )" + node));
}

std::string expression_gist(const std::string& expression) {
    return node_gist('"' + expression + '"');
}

std::string setting_gist(const std::string& setting) {
    return gist(preset_of(setting, "", "0"));
}

}  // namespace

TEST_CASE("an error shows its file, line, column, a caret and a guess") {
    CHECK(diagnostics_of(R"({
  "nodes": { /* é */ "a": {"type": "perlin",
    "octavs": 12} },
  "outputs": {"a": "a"}
})") == R"(test.json:3:5: error: 'perlin' has no input 'octavs'
    "octavs": 12} },
    ^~~~~~~~
hint: did you mean 'octaves'?
)");
}

TEST_CASE("the caret finds its place inside an expression, past escapes and wide characters") {
    CHECK(diagnostics_of(R"({"description": "é", "outputs": {"a": "1 +\n\u0032 * pixl.x"}})") ==
          R"(test.json:1:54: error: there is nothing called 'pixl'
{"description": "é", "outputs": {"a": "1 +\n\u0032 * pixl.x"}}
                                                     ^~~~
hint: did you mean 'pixel'?
)");
}

TEST_CASE("habits from other tools get a hint") {
    CHECK(node_gist(R"({"type": "Voronoi"})") ==
          "there is no node type 'Voronoi'; did you mean 'worley'?");
    CHECK(
        expression_gist("perlin(p)") ==
        R"(there is no function or node 'perlin'; under "nodes", define one with {"type": "perlin"})");
    CHECK(expression_gist("out") ==
          "there is nothing called 'out'; an output cannot be read, so make a node of its value");
    CHECK(setting_gist(R"("params": {"convention": "opengl"})") ==
          R"(there is nothing called 'opengl'; for text, write {"text": "opengl"})");
}

TEST_CASE("one run reports independent errors, in order, and none that merely follow") {
    const std::string text = diagnostics_of(R"j({"outputs": {"o": "b", "q": "zzz"},
"nodes": {"a": "p.z",
"b": "a + 1",
"c": "sin()"}})j");
    CHECK(text.starts_with("test.json:1:30: error: there is nothing called 'zzz'"));
    CHECK(text.find("test.json:2:19: error: a vec2 has no part 'z'") < text.find("test.json:4:7:"));
    CHECK(text.find("test.json:4:7: error: 'sin' takes 1 argument, not 0") != std::string::npos);
    CHECK(text.find("test.json:3:") == std::string::npos);
}

TEST_CASE("slips in JSON are named") {
    CHECK(gist("") == "'test.json' is empty");
    CHECK(gist(std::string("{\0\"\0", 4)) ==
          "'test.json' is UTF-16 or binary, not UTF-8 text; save it as UTF-8");
    CHECK(gist(R"({"size": 4, })") ==
          "invalid JSON: a trailing comma before this bracket; remove it");
    CHECK(gist(R"({"extent": 0,5})") == "invalid JSON: a decimal comma; write a point, as in 0.5");
    CHECK(gist("{“size”: 4}") ==
          "invalid JSON: a curly quote; JSON needs straight double quotes (\")");
    CHECK(gist("```json\n{}\n```").starts_with("invalid JSON: a Markdown fence"));
    CHECK(gist(R"({"params": {"tint": #f00}})") ==
          "invalid JSON: a colour needs double quotes, and a comment starts with //");
    CHECK(gist(R"({"size": 1e999})") == "invalid JSON: the number is too large");
    CHECK(gist(R"({"size": 4 "tile": true})") ==
          "invalid JSON: unexpected string literal; expected '}'");
    CHECK(gist(R"({"size": 4, "size": 4})") == "the key 'size' is repeated");
    CHECK(gist(std::string(200000, '[')) == "brackets are nested more than 64 deep");
    CHECK(gist("[]") == "this must be a preset, which is an object, not an array");
}

TEST_CASE("settings out of range or of the wrong kind are errors") {
    CHECK(setting_gist(R"("tiel": true)") == "a preset has no key 'tiel'; did you mean 'tile'?");
    CHECK(setting_gist(R"("tile": 1)") == "'tile' must be true or false, not a number");
    CHECK(setting_gist(R"("size": 2.5)") ==
          "'size' must be a whole number from 1 to 1048576, not 2.5");
    CHECK(setting_gist(R"("size": [4])") == "'size' takes 2 or 3 numbers, not 1");
    CHECK(setting_gist(R"("seed": -1)") ==
          "'seed' must be a whole number from 0 to 4294967295, not -1");
    CHECK(setting_gist(R"("grid": "centers")") ==
          "there is no grid 'centers'; did you mean 'centres'?");
    CHECK(setting_gist(R"("version": 2, "novelty": 1)") ==
          "this texkiln reads presets of version 1, not 2; the preset needs a newer texkiln");
    CHECK(setting_gist(R"("params": {"seed": 1})") ==
          "a param cannot be called 'seed'; {seed} has its own meaning in output paths");
    CHECK(setting_gist(R"("params": {"k": {"default": 5, "min": 0, "max": 4}})") ==
          "'k' must be a number from 0 to 4, not 5");
    CHECK(setting_gist(R"("params": {"a": 1, "b": "2 * a"})") ==
          "a param cannot read 'a', or any other param or node; make it a node, or write the "
          "expression where it is used");
    CHECK(gist(R"({"outputs": {"../x": 0}})").starts_with("'../x' is not a valid name"));
    CHECK(gist("{}").starts_with("a preset needs at least one output"));
    CHECK(setting_gist(R"("size": 4.0, "grid": "Corners")").empty());
}

TEST_CASE("a node's inputs are checked") {
    CHECK(node_gist(R"({"type": "perlen"})") ==
          "there is no node type 'perlen'; did you mean 'perlin'?");
    CHECK(node_gist(R"({"type": "warp", "in": "m"})") == "'warp' needs the input 'by'");
    CHECK(node_gist(R"({"type": "value", "octaves": "k * 20"})") ==
          "'octaves' must be a whole number from 1 to 32, not 40");
    CHECK(node_gist(R"({"type": "value", "gain": -1})") ==
          "'gain' must be a number from 0 to 4, not -1");
    CHECK(
        node_gist(R"({"type": "value", "frequency": "m"})") ==
        "'frequency' must be the same for every texel and frame; use only numbers and params here");
    CHECK(node_gist(R"({"type": "value", "frequency": [1, 2, 3]})") ==
          "'frequency' has 3 numbers, but the position has 2");
    CHECK(node_gist(R"({"type": "value", "fractal": "{word}"})") ==
          "'fractal' cannot be 'x'; choose from: fbm, turbulence, ridged");
    CHECK(node_gist(R"j({"type": "value", "at": "vec4(p, p)", "evolve": 1})j") ==
          "'evolve' needs one more axis, and this noise has four already");
    CHECK(node_gist(R"({"type": "normal", "in": "p"})") ==
          "'in' must be a float, not a vec2; pick one part, such as .x");
    CHECK(node_gist(R"({"type": "transform", "in": "m", "scale": 0})") == "'scale' must not be 0");
    CHECK(node_gist(R"({"type": "Worley", "feature": "F2-F1"})").empty());
    CHECK(gist(preset_of(R"("params": {"n": 1})", R"("n": 2)")) ==
          "'n' is the name of a param already");
}

TEST_CASE("expressions are checked") {
    CHECK(expression_gist("1 +") == "expected a value, but found the end of the expression");
    CHECK(expression_gist("2m") ==
          "'2m' is not a number; a product needs its '*', and a colour its '#'");
    CHECK(expression_gist("m ^ 2") == "'^' has no meaning in an expression; write pow(a, b)");
    CHECK(expression_gist("lerp(0, 1, m)") ==
          "there is no function or node 'lerp'; did you mean 'mix'?");
    CHECK(expression_gist("#12345") ==
          "'#12345' is not a colour; write #rgb, #rgba, #rrggbb or #rrggbbaa");
    CHECK(expression_gist("p + vec3(1)").starts_with("a vec3 and a vec2 do not go together"));
    CHECK(
        expression_gist("vec4(#fff, 1)") ==
        "a whole colour cannot go into a vector, which is stored as data; write color(c, alpha) to "
        "keep a colour, or c.rgb for its linear values");
    CHECK(expression_gist("m(1)") == "the node 'm' is read at one position, a vec2");
    CHECK(expression_gist("word") == "'word' is text, which has no place in an expression");
}

TEST_CASE("cycles are named, and cost that would explode is refused") {
    CHECK(gist(preset_of("", R"("n": "a", "a": "b(p) + 1", "b": "a")")) ==
          "'a' depends on itself: a -> b -> a");
    CHECK(expression_gist(std::string(100000, '(')) ==
          "the expression is nested more than 200 deep");
    CHECK(expression_gist(std::string(100000, '-')) ==
          "the expression is nested more than 200 deep");

    std::string sum = "m";
    std::string warps = R"("w0": {"type": "perlin"})";
    std::string chain = R"("w0": "p.x")";
    for (int i = 1; i <= 5000; ++i) {
        sum += "+m";
        chain += fmt::format(R"(, "w{}": "w{} + 1")", i, i - 1);
        if (i <= 60)
            warps += fmt::format(R"(, "w{0}": {{"type": "warp", "in": "w{1}", "by": "w{1}"}})", i,
                                 i - 1);
    }
    CHECK(expression_gist(sum).starts_with("the expression is more than 1000 operations deep"));
    CHECK(gist(preset_of("", warps, "w60"))
              .starts_with("the preset expands to more than 100000 operations"));
    CHECK(value_of("w5000", chain)[0] == 5000.5F);
    CHECK(gist(preset_of("", chain, "w5000(2 * p)")) ==
          "nodes read at other positions are nested more than 2000 operations deep");
}

TEST_CASE("every truncation of a preset is an error, not a crash") {
    const std::string text = preset::find_preset("marble").source->text;
    for (std::size_t length = 0; length < text.rfind('}'); ++length) {
        CAPTURE(length);
        REQUIRE(diagnostics_of(text.substr(0, length)).find("error: ") != std::string::npos);
    }
}
