// texkiln among other tools: build systems, editors and shells.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.h"

using namespace texkiln::test;

namespace {

/// A command that prints the manual's recipe in this language.
std::string recipe(const std::string& language) {
    return fmt::format("sed -n '/^```{}$/,/^```$/{{//!p}}' '{}/docs/pipelines.md'", language,
                       TEXKILN_SOURCE_DIR);
}

/// Lets the clock that dates files move on.
constexpr const char* tick = "sleep 0.02; ";

void install_and_move(const Workspace& here) {
    here.ok(
        "cmake --install \"$(dirname \"$(command -v texkiln)\")\" --prefix first && mv first 'a "
        "prefix'");
}

/// Builds the manual's example, with an included preset called `dirt`.
void check_build(const Workspace& here, const std::string& build, const std::string& folder,
                 const std::string& dirt) {
    here.write(dirt, R"({"outputs": {"mask": "uv.x"}})");
    here.write("sky.json", R"({"size": 8, "outputs": {"o": "uv.y"}})");
    here.write("wall.json", R"({"size": 8, "outputs": {"o": "d"},
        "nodes": {"d": {"type": "preset", "from": ")" +
                                dirt + "\"}}}");
    const auto rebuilt = [&] {
        return here.ok(
            fmt::format("{0} touch mark; {0} {1} >/dev/null; find {2} -name '*.png' -newer mark "
                        "-printf '%f\\n' | sort",
                        tick, build, folder));
    };
    CHECK(mentions(rebuilt(), "sky.png\nwall.png\n"));
    CHECK(rebuilt().empty());
    here.write(dirt, R"({"outputs": {"mask": "1"}})");
    CHECK(rebuilt() == "wall.png\n");
    CHECK(here.image(folder + "/wall.png").values[0] == 1);
    CHECK(rebuilt().empty());
    here.ok("rm my*; cp sky.json wall.json");
    CHECK(rebuilt() == "wall.png\n");
}

}  // namespace

TEST_CASE("pipelines: Make and Ninja rebuild just the users of an edited preset") {
    const Workspace make;
    make.ok(recipe("make") + " > Makefile");
    check_build(make, "make", ".", "my dirt #1 $é.json");
    const Workspace ninja;
    ninja.ok(recipe("ninja") + " > build.ninja");
    check_build(ninja, "ninja", ".", "my dirt #1 $é.json");
}

TEST_CASE("pipelines: so does CMake, with an installation that was moved") {
    const Workspace here;
    install_and_move(here);
    here.write("jobs.json", R"({"jobs": [{"preset": "noise", "size": 4}]})");
    here.ok(recipe("cmake") +
            " > CMakeLists.txt; "
            "echo 'texkiln_add_batch(jobs MANIFEST jobs.json OUT_DIR more)' >> CMakeLists.txt; "
            "echo 'texkiln_add_texture(asin PRESET asin)' >> CMakeLists.txt");
    check_build(
        here,
        "{ [ -d b ] || cmake -G Ninja -B b -DCMAKE_PREFIX_PATH=\"$PWD/a prefix\"; ninja -C b; }",
        "b", "my dirt é.json");
    CHECK(here.image("b/more/noise.png").width == 4);
    CHECK(here.image("b/asin.png").height == 512);
    CHECK(here.image("b/maps/albedo.png").width == 64);
}

TEST_CASE("pipelines: what depends on a batch's files in CMake follows them") {
    const Workspace here;
    install_and_move(here);
    here.write("jobs.json", R"({"jobs": [{"preset": "a.json", "out": "a.csv"}]})");
    here.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.21)
        project(game NONE)
        find_package(texkiln REQUIRED)
        texkiln_add_batch(jobs MANIFEST jobs.json)
        add_custom_command(OUTPUT pak COMMAND cat ${jobs_FILES} >> pak DEPENDS jobs ${jobs_FILES})
        add_custom_target(packed ALL DEPENDS pak))");
    for (const char* generator : {"Ninja", "Unix Makefiles"}) {
        CHECK(here.ok(fmt::format(R"(set -e; rm -rf b
            for value in 0 1 1; do
                {0} echo "{{\"size\": 1, \"outputs\": {{\"o\": $value}}}}" > a.json
                [ -d b ] || cmake -G '{1}' -B b -DCMAKE_PREFIX_PATH="$PWD/a prefix"
                cmake --build b
            done >/dev/null; cat b/pak)",
                                  tick, generator)) == "0\n255\n");
    }
}

TEST_CASE("pipelines: a depfile spells awkward names, and replaces none of its files") {
    const Workspace here;
    for (const std::string name : {"a=b", "a:b", "a%b", "a[b]", "a\\ b", "a|b", "a\tb"}) {
        CAPTURE(name);
        here.write(name, R"({"size": 4, "outputs": {"o": "1"}})");
        here.write("Makefile", "o.png:\n\t@false\ninclude o.d\n");
        here.ok(fmt::format("texkiln render '{}' -o o.png --depfile o.d && make -q", name));
        CHECK(here.run(fmt::format("touch -d tomorrow '{}'; make -q", name)).status == 1);
    }
    here.ok("texkiln lut asin -o '5% a.png' --depfile o.d");
    CHECK(here.read("o.d").starts_with("5\\%\\ a.png: /"));
    for (const char* options : {"-o 'a;b.png' --depfile d", "-o d.png --depfile ./d.png",
                                "--depfile a=b", "-o - --depfile d"}) {
        const auto before = here.names();
        CHECK(here.run(fmt::format("texkiln render a=b {}", options)).status != 0);
        CHECK(here.names() == before);
    }
}

TEST_CASE("pipelines: --watch follows every kind of save, and survives bad ones") {
    const Workspace here;
    here.write("p.json", "{");
    CHECK(here.ok(R"(
        timeout 30 texkiln render p.json --size 1 -o o.csv --watch 2>log &
        after() { while (($(grep -c watching log) < $1)) && kill -0 $!; do sleep 0.01; done; cat o.csv 2>/dev/null; }
        value() { echo "{\"outputs\": {\"o\": $1}}"; }
        touch log; after 1
        value 1 > p.json; after 2
        value 0.2 > new; mv new p.json; after 3
        value 0.4 > part.json
        echo '{"nodes": {"n": {"type": "preset", "from": "part.json"}}, "outputs": {"o": "n"}}' > p.json; after 4
        value '"oops"' > part.json; after 5
        value 0 > part.json; until grep -qx 0 o.csv || ! kill -0 $!; do sleep 0.01; done; cat o.csv
        kill $!)") == "255\n51\n102\n102\n0\n");
    CHECK(mentions(here.read("log"), "part.json:1:"));
    CHECK(here.run("texkiln render marble --watch").status == 2);
    CHECK(here.run("texkiln render - --watch").status == 2);
}

TEST_CASE("pipelines: a validator accepts every built-in preset, and finds slips") {
    const Workspace here;
    const std::string validate = "/usr/bin/python3 -W ignore -m jsonschema schema.json ";
    here.write("cases.json", R"({"$schema": "schema.json", "grid": "Corners", "size": 4.0,
        "nodes": {"n": {"type": "Perlin", "fractal": "FBM"}}, "outputs": {"o": {"value": "n", "depth": 16}}})");
    here.ok(R"(texkiln schema > schema.json; texkiln check cases.json || exit
        for name in $(texkiln list | cut -d' ' -f1); do texkiln show $name | sed -E 's,(^|\s)// .*,,' > $name.in; done
        )" + validate +
            "-i cases.json $(printf -- '-i %s ' *.in)");

    const std::vector<std::pair<std::string, std::string>> slips = {
        {R"("nodes": {"n": {"type": "perlin", "octavs": 2}})", "'octavs' was unexpected"},
        {R"("nodes": {"n": {"type": "perlin", "octaves": 99}})", "99 is greater"},
        {R"("nodes": {"n": {"type": "perlin", "fractal": "rigid"}})", "'rigid' is not"},
        {R"("nodes": {"n": {"type": "perln"}})", "'perln' is not"},
        {R"("nodes": {"n": {"type": "normal"}})", "'in' is a required"},
        {R"("tiles": true)", "'tiles' was unexpected"},
    };
    for (std::size_t i = 0; i < slips.size(); ++i) {
        here.write(fmt::format("{}.bad", i), R"({"outputs": {"o": 1}, )" + slips[i].first + "}");
    }
    const Outcome outcome = here.run(validate + "$(printf -- '-i %s ' *.bad)");
    for (const auto& slip : slips) CHECK_MESSAGE(mentions(outcome.err, slip.second), outcome.err);
}

TEST_CASE("pipelines: the schema has the keys that the parser lists") {
    const Workspace here;
    const auto schema = nlohmann::json::parse(here.ok("texkiln schema"));
    const auto check_keys = [&](const nlohmann::json& object, const std::string& preset) {
        here.write("p.json", preset);
        const std::string listed = here.run(
                                           "texkiln check p.json 2>&1 | sed -n 's/.*choose from: "
                                           "//p' | tr -s ', ' '\\n' | LC_ALL=C sort")
                                       .out;
        std::string described;
        for (const auto& member : object["properties"].items()) described += member.key() + "\n";
        CHECK(described == listed);
    };
    check_keys(schema, R"({"qqqq": 1})");
    check_keys(schema["definitions"]["output"], R"({"outputs": {"o": {"qqqq": 1}}})");
    check_keys(schema["definitions"]["param"], R"({"params": {"k": {"qqqq": 1}}})");
}

TEST_CASE("pipelines: the recipe for NumPy gives an array") {
    CHECK(Workspace().ok(recipe("python") + " | /usr/bin/python3") == "(32, 64) float32\n");
}

TEST_CASE("pipelines: an installation has its module, a manual page and completion") {
    const Workspace here;
    install_and_move(here);
    here.ok("'a prefix/bin/texkiln' render noise --size 4 -o a.exr");
    const std::string page = "'a prefix/share/man/man1/texkiln.1'";
    here.ok("mandoc -T lint -W error " + page);
    CHECK(mentions(here.ok("mandoc -T html " + page), "--set 'tint=#335577'"));
    here.ok("zsh -n 'a prefix/share/zsh/vendor-completions/_texkiln'");

    const auto offered = [&](const std::string& words) {
        return here.ok(fmt::format(
            "source 'a prefix/share/bash-completion/completions/texkiln'; COMP_WORDS=(texkiln {}); "
            "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _texkiln; echo ${{COMPREPLY[@]}}",
            words));
    };
    CHECK(offered("bat") == "batch\n");
    CHECK(offered("batch --sh") == "--shard\n");
    CHECK(offered("render --backend ''") == "cpu gpu auto\n");
    CHECK(offered("render --depth = h") == "half\n");
    CHECK(offered("render --json asin-") == "asin-arc\n");
    CHECK(offered("render -o a.") == "a.exr\n");
    CHECK(offered("nodes wor") == "worley\n");
}

TEST_CASE("pipelines: colour shows on a terminal, unless NO_COLOR is set") {
    const Workspace here;
    const auto coloured = [&](const std::string& setting) {
        const std::string text =
            here.run("TERM=xterm " + setting + " script -qc 'texkiln show nope' /dev/null").out;
        CHECK(mentions(text, "there is no file"));
        return mentions(text, "\033[");
    };
    CHECK(coloured("NO_COLOR="));
    CHECK(!coloured("NO_COLOR=1"));
    CHECK(!mentions(here.run("texkiln show nope").err, "\033["));
}
