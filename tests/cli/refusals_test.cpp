// What must never become a file.
#include <doctest/doctest.h>

#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

/// What `render` says of the preset. If it says anything it must fail, and leave nothing.
std::string complaint(const std::string& preset) {
    const Workspace here;
    here.write("a.json", preset);
    const Outcome outcome = here.run("texkiln render a.json -o a.npy");
    CHECK(outcome.status == (outcome.err.empty() ? 0 : 1));
    CHECK(here.names().size() == (outcome.err.empty() ? 2 : 1));
    return outcome.err;
}

constexpr std::string_view noises =
    R"("a": {"type": "perlin", "octaves": 6}, "w": {"type": "white"},
    "loose": {"type": "perlin", "octaves": 6, "period": 0}, "turned": {"type": "transform", "in": "a", "rotate": 30})";

}  // namespace

TEST_CASE("NaN and infinity are errors that point at their cause") {
    CHECK(complaint(R"j({"size": 8, "outputs": {"o": "2 * b + 1"},
"nodes": {"a": "sqrt(3 - pixel.y)", "b": "a * 0.5"}})j") ==
          R"j(a.json:2:17: error: the node 'a' is not a number at texel (0, 4)
"nodes": {"a": "sqrt(3 - pixel.y)", "b": "a * 0.5"}}
                ^~~~
hint: it takes the square root of -1
)j");
    CHECK(mentions(complaint(preset_of(R"("size": 600)", R"j("n": "1 / length(pixel - 599)")j")),
                   "the node 'n' is infinite at texel (599, 599)"));
    CHECK(
        mentions(complaint(preset_of(R"("size": 4)", R"j("n": "log(p.x)")j", "saturate(n(p - 1))")),
                 "the node 'n' is not a number"));
    CHECK(
        mentions(complaint(preset_of(R"("size": 4)", R"("n": {"type": "worley", "at": "p / 0"})")),
                 "the node 'n'"));
    CHECK(mentions(complaint(preset_of(R"("size": 4)", "", "0 / 0")),
                   "the output 'out' is not a number"));
}

TEST_CASE("a preset that says it tiles and does not is an error that names the node") {
    for (const std::string size : {"16", "1024", "[200, 90]"}) {
        const auto seam = [&](const std::string& value) {
            return complaint(preset_of(fmt::format(R"("size": {}, "tile": true)", size),
                                       fmt::format(R"({}, "n": "{}")", noises, value),
                                       "0.5 * n + 0.1 * a"));
        };
        CAPTURE(size);
        CHECK(mentions(seam("p.x"),
                       "the node 'n' does not tile along x, but the preset says 'tile'"));
        CHECK(mentions(seam("uv.y + 0.02 * w"), "the node 'n' does not tile along y"));
        CHECK(mentions(seam("sin(tau * 2.3 * p.x)"), "the node 'n' does not tile"));
        CHECK(
            mentions(seam("step(length(uv - vec2(0.1, 0.5)), 0.3)"), "the node 'n' does not tile"));
        CHECK(mentions(seam("a + loose"), "the node 'loose' does not tile"));
        CHECK(mentions(seam("turned"), "the node 'turned' does not tile"));
    }
    CHECK(mentions(complaint(preset_of(R"("size": [8, 8, 8], "tile": true)", "", "p.z")),
                   "does not tile along z"));
    CHECK(mentions(complaint(preset_of(R"("size": 8, "frames": 9, "loop": true)", R"("n": "t")")),
                   "the node 'n' does not loop"));
}

TEST_CASE("no picture that tiles is refused") {
    for (const std::string value :
         {"step(length(uv - 0.5), 0.3)", "length(uv - 0.5)",
          "mod(floor(uv.x * 8) + floor(uv.y * 8), 2)", "mod(pixel.x + pixel.y, 2)", "fract(uv * 3)",
          "random(floor(uv.x * 4))", "random(p)", "step(0.97, random(pixel))", "w",
          "1000 * a(p + a)", "sin(tau * (40 * uv.x + t))", "random(frame)",
          "sqrt(uv.x * (1 - uv.x))"}) {
        for (const std::string settings :
             {R"("size": 3)", R"("size": [300, 77], "seed": 5, "frames": 3)",
              R"("size": 65, "grid": "corners", "origin": 1000.3)"}) {
            CAPTURE(value);
            CAPTURE(settings);
            CHECK(complaint(preset_of(fmt::format(R"({}, "tile": true, "loop": true)", settings),
                                      noises, value))
                      .empty());
        }
    }
}

TEST_CASE("a failure leaves the earlier file whole, and nothing else") {
    const Workspace here;
    here.write("a.json", preset_of(R"("size": 2000)", "", "sqrt(1990 - pixel.y)"));
    here.write("a.png", "earlier");
    for (const std::string command :
         {"texkiln render a.json", "ulimit -f 20; texkiln render noise -o a.png",
          "timeout --preserve-status 0.2 texkiln render marble --output albedo --size 60000 -o "
          "a.png"}) {
        CAPTURE(command);
        CHECK(here.run(command).status != 0);
        CHECK(here.read("a.png") == "earlier");
        CHECK(here.names() == std::vector<std::string>{"a.json", "a.png"});
    }
    CHECK(here.run("texkiln render noise -o - >/dev/full").status == 1);
    CHECK(here.run("texkiln list >/dev/full").status == 1);
    CHECK(here.run("texkiln render noise --size 4000 -o - | head -c 1").status == 1);
}

#ifndef TEXKILN_SANITIZED
TEST_CASE("a thread that cannot start leaves no file") {
    const Workspace here;
    // Each thread's stack takes 4 MB of address space.
    const Outcome outcome =
        here.run("ulimit -v 60000; texkiln render noise --size 9000 --threads 64");
    CHECK(outcome.status == 1);
    CHECK(outcome.err.starts_with("texkiln: error: "));
    CHECK(here.names().empty());
}
#endif

TEST_CASE("render and batch fail cleanly in a read-only folder, short of memory, or at a signal") {
    const Workspace here;
    here.write("jobs.json", R"({"jobs": [{"preset": "a.json", "out": "o/a.tga"}]})");
    here.write("a.json", preset_of(R"("size": 12000)",
                                   R"("a": {"type": "perlin"}, "n": {"type": "blur", "in": "a"})"));
    here.ok("mkdir o; echo earlier > o/a.tga; touch o/.texkiln-ledger");
    const std::vector<std::pair<std::string, std::string>> faults = {
        // Root would otherwise write there all the same.
        {"chmod 555 o; ((EUID)) || as='setpriv --bounding-set=-dac_override'; $as",
         "Permission denied"},
#ifndef TEXKILN_SANITIZED
        {"ulimit -v 300000;", "out of memory"},
#endif
        {"timeout --preserve-status -s INT 0.1", ""},
        {"timeout --preserve-status -s HUP 0.1", ""},
    };
    for (const auto& fault : faults) {
        for (const char* command : {"render a.json -o o/a.tga", "batch jobs.json"}) {
            const Outcome outcome =
                here.run(fmt::format("{} texkiln {} --threads 2", fault.first, command));
            INFO(fault.first, " ", command, "\n", outcome.err);
            CHECK(outcome.status != 0);
            CHECK(mentions(outcome.err, fault.second));
            CHECK(here.read("o/a.tga") == "earlier\n");
            CHECK(here.ok("chmod 755 o; LC_ALL=C ls -A o") == ".texkiln-ledger\na.tga\n");
        }
    }
}
