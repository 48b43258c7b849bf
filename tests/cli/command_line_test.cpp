#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

constexpr const char* with_params = R"({"size": [8, 4], "outputs": {"a": "k", "b": "tint"},
    "params": {"k": {"default": 0.01, "max": 4}, "tint": "#369", "v": [1, 2], "word": {"text": "oak"}}})";

}  // namespace

TEST_CASE("paths take placeholders, and a suffix wherever files would collide") {
    const Workspace here;
    here.write("my {file}.json", with_params);
    const auto paths = [&](const std::string& options) {
        return here.ok("texkiln render 'my {file}.json' --dry-run " + options);
    };
    CHECK(paths("") == "my {file}_a.png\nmy {file}_b.png\n");
    CHECK(paths("--output b --format EXR -o out/") == "out/my {file}.exr\n");
    CHECK(paths("--output a -o 'x.y/{k}_{tint}_{v}_{word}_{seed}.png' --seed 4294967295") ==
          "x.y/0.01_336699_1_2_oak_4294967295.png\n");
    CHECK(paths("--output a --set k=4.0 -o '{k}.png' --frames 2") == "4_0000.png\n4_0001.png\n");
    CHECK(paths("--size 2x2x2 -o '{slice}/v.raw'") ==
          "0000/v_a.raw\n0000/v_b.raw\n0001/v_a.raw\n0001/v_b.raw\n");
    CHECK(paths("-o /dev/null") == "/dev/null\n/dev/null\n");
    CHECK(here.names().size() == 1);
}

TEST_CASE("options replace the preset's values") {
    const Workspace here;
    here.write("p.json", with_params);
    CHECK(here.ok("texkiln render --set k=1/5 --set 'tint=#102030' p.json --size 20 -o "
                  "'new/dépôt/{output}.png'")
              .empty());
    const Decoded b = here.image("new/dépôt/b.png");
    CHECK(b.width == 20);
    CHECK(b.height == 10);
    CHECK(b.values[2] * 255 == doctest::Approx(0x30));
    CHECK(here.image("new/dépôt/a.png").values[0] == doctest::Approx(0.2));

    const std::string noise = "texkiln render noise --size 32 -o - ";
    const std::string plain = here.ok(noise);
    CHECK(bool(here.ok(noise + "--seed 0 --origin -2,1") == plain));
    for (const char* option : {"--seed 1", "--origin 0.5,0", "--set fractal=ridged"}) {
        CHECK(bool(here.ok(noise + option) != plain));
    }
}

TEST_CASE("a bad command line exits with 2 and says what to do") {
    const Workspace here;
    here.write("p.json", with_params);
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "Examples:"},
        {"rendr marble", "did you mean 'render'?"},
        {"render", "PRESET is required"},
        {"render p.json --sise 4", "did you mean '--size'?"},
        {"render p.json --size 4 --size 5", "--size"},
        {"render p.json --size 0", "'size' must be a whole number from 1 to 1048576, not 0"},
        {"render p.json --size 4by4", "expected N, WxH or WxHxD"},
        {"render p.json --seed 4294967296", "from 0 to 4294967295"},
        {"render p.json --threads 0", "'threads' must be"},
        {"render p.json --simd sse", "choose from: auto"},
        {"render p.json --crop 6,0,3,1", "'W' must be a whole number from 1 to 2, not 3"},
        {"render p.json --origin 1,2,3", "expected X,Y for an image"},
        {"render p.json --set tnit=1", "did you mean 'tint'?"},
        {"render p.json --set k=5", "'k' must be a number of at most 4, not 5"},
        {"render p.json --set k=0,5", "a decimal takes a point"},
        {"render p.json --set tint=0.5", "'tint' is a color, not a float"},
        {"render p.json --set word=../x -o '{word}.png'", "cannot be part of a file's name"},
        {"render p.json --output c", "the preset has no output 'c'"},
        {"render p.json -o a.pgn", "did you mean 'png'?"},
        {"render p.json -o a", "no extension"},
        {"render p.json -o a.png --format exr", "the path says PNG, not EXR"},
        {"render p.json -o a.exr --depth 8", "EXR has no depth 8"},
        {"render p.json -o a.tga --compress small", "this applies to PNG"},
        {"render p.json -o '{outptu}.png'", "did you mean 'output'?"},
        {"render p.json -o -", "choose one with --output"},
        {"render p.json -o /dev/zero --dry-run", "a stream takes one file"},
        {"render p.json --output a -o - --json", "cannot share standard output"},
        {"render p.json --output a -o p.json --format png", "would replace the input 'p.json'"},
        {"nodes perln", "did you mean 'perlin'?"},
    };
    for (const auto& entry : cases) {
        const Outcome outcome = here.run("texkiln " + entry.first);
        INFO(entry.first, "\n", outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK(outcome.err.find(entry.second) != std::string::npos);
    }
    CHECK(here.names().size() == 1);
}

TEST_CASE("a preset as people save it gives the same bytes") {
    const Workspace here;
    const std::string options = " --size 16 --output albedo -o -";
    const std::string expected = here.ok("texkiln render marble" + options);
    here.ok(R"((printf '\xef\xbb\xbf'; texkiln show marble | sed 's/$/\r/') >saved.json)");
    CHECK(bool(here.ok("texkiln render saved.json" + options) == expected));
    CHECK(bool(here.ok("cat saved.json | texkiln render -" + options) == expected));
}

TEST_CASE("check is silent on good presets, and reports every bad one") {
    const Workspace here;
    here.write("good.json", with_params);
    here.write("seam.json", preset_of(R"("tile": true)", "", "p.x"));
    here.write("nan.json", preset_of("", "", "log(p.x - 0.5)"));
    CHECK(here.ok("texkiln check good.json marble").empty());
    const Outcome outcome = here.run("texkiln check seam.json good.json nan.json marbel");
    CHECK(outcome.status == 1);
    for (const char* part : {"seam.json:1:", "nan.json:1:", "did you mean 'marble'?"}) {
        CHECK(outcome.err.find(part) != std::string::npos);
    }
    CHECK(here.names().size() == 3);
}

TEST_CASE("the program describes itself") {
    const Workspace here;
    CHECK(here.ok("texkiln --version").starts_with("texkiln 0."));
    CHECK(here.ok("texkiln render --help").find("Examples:") != std::string::npos);
    CHECK(here.ok("texkiln nodes").find("value_gradient") != std::string::npos);
    CHECK(here.ok("texkiln nodes worley").find("Takes a whole number from 1 to 32. Default: 1.") !=
          std::string::npos);
    CHECK(mentions(here.ok("texkiln nodes bricks"), "Default: [4, 12]."));
    CHECK(here.ok("texkiln list").find("marble  ") != std::string::npos);
    CHECK(nlohmann::json::parse(here.ok("texkiln list --json"))[0]["name"].is_string());
}
