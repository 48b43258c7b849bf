// The GPU through the executable.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

/// Exactly the same on any back end, with every channel count, and an odd number of bytes.
constexpr const char* exact_preset =
    R"j({"size": [333, 41, 2], "frames": 2, "nodes": {"w": {"type": "white"}},
    "outputs": {"a": "w", "b": {"value": "vec2(w * 2 - 0.5, frame)", "depth": 16},
                "c": {"value": "vec3(pixel.xy * w, -w * 1e5)", "depth": "half"},
                "d": {"value": "vec4(w, uv)", "depth": 8}}})j";

/// Software only, whatever else the machine has.
const std::string mesa_only =
    "__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json ";

std::string faking(const std::string& mode) {
    return fmt::format("FAKE_EGL={} LD_LIBRARY_PATH='{}' ", mode, FAKE_EGL_FOLDER);
}

std::string backend_of(const std::string& report) {
    return nlohmann::json::parse(report)["backend"];
}

/// Heavy for the CPU, which cannot use its grid path, and short as a shader.
void write_heavy(const Workspace& here) {
    here.write("heavy.json", preset_of(R"("size": 4000)",
                                       R"("n": {"type": "perlin", "octaves": 32, "at": "p.yx"})"));
}

}  // namespace

TEST_CASE("a sweep of seeds compiles one shader") {
    const Workspace here;
    here.write(
        "m.json",
        R"({"jobs": [{"preset": "noise", "size": 16, "out": "{seed}.png", "sweep": {"seed": [1, 2, 3]}}]})");
    here.ok(faking("compile-once") + "texkiln batch m.json --backend gpu");
    for (const int seed : {1, 2, 3}) {
        here.ok(fmt::format("texkiln render noise --size 16 --seed {} --backend gpu -o alone.png",
                            seed));
        CHECK(bool(here.read(fmt::format("{}.png", seed)) == here.read("alone.png")));
    }
}

TEST_CASE("the GPU writes the same files and statistics, even within tight limits") {
    const Workspace here;
    here.write("a.json", exact_preset);
    const std::string render = "texkiln render a.json --crop 2,1,331,39 ";
    const auto cpu = nlohmann::json::parse(here.ok(render + "-o cpu/a.npy --json"));
    const auto gpu = nlohmann::json::parse(here.ok(render + "-o json/a.npy --json --backend gpu"));
    here.ok(render + "-o plain/a.npy --backend gpu --threads 1");
    here.ok(faking("limits") + render + "-o limits/a.npy --backend gpu --threads 4");
    here.ok(faking("surfaceless") + render + "-o surfaceless/a.npy --backend gpu --device 0");
    here.ok("for other in json plain limits surfaceless; do diff -r cpu $other || exit 1; done");
    for (int i = 0; i < 4; ++i) {
        for (const char* key : {"min", "max", "mean", "clipped"}) {
            CHECK(gpu["files"][i][key].get<double>() ==
                  doctest::Approx(cpu["files"][i][key].get<double>()));
        }
    }
}

TEST_CASE("an image of many batches arrives in order") {
    const Workspace here;
    here.write("a.json", preset_of(R"("size": [3001, 4500])", R"("n": {"type": "white"})"));
    here.ok(
        "texkiln render a.json -o cpu.png && texkiln render a.json -o gpu.png --backend gpu && cmp "
        "cpu.png gpu.png");
}

TEST_CASE("a failure on the GPU is an error and never a file") {
    const Workspace here;
    here.write("nan.json",
               preset_of(R"("size": 900)", R"j("n": "saturate(sqrt(600 - pixel.y))")j"));
    const std::string render = "texkiln render noise --set octaves=1 --size 3000 --backend gpu";
    const std::vector<std::pair<std::string, std::string>> cases = {
        {faking("allocation") + render, "failed while allocating: it is out of memory"},
        {faking("compile") + render, "could not compile the shader"},
        {faking("reset") + render, "it was reset"},
        {faking("silent-reset") + render, "did not do all the work"},
        {faking("read-back") + render, "did not do all the work"},
        {faking("long-loop") + mesa_only +
             "texkiln render cracked-mud --size 4 --output occlusion --backend gpu",
         "cut a loop short"},
        {faking("limits") + "texkiln render noise --size 70000x1 --backend gpu",
         "this GPU allows 65536"},
        {"texkiln render nan.json --backend gpu", "the node 'n' is not a number at texel (0, 601)"},
    };
    for (const auto& entry : cases) {
        const Outcome outcome = here.run(entry.first);
        INFO(entry.first, "\n", outcome.err);
        CHECK(outcome.status == 1);
        CHECK(outcome.err.find(entry.second) != std::string::npos);
        CHECK(here.names().size() == 1);
    }
}

TEST_CASE("without libEGL or a device, only what needs a GPU fails") {
    const Workspace here;
    write_heavy(here);
    here.ok("mkdir broken && touch broken/libEGL.so.1");
    for (const std::string lack :
         {"LD_LIBRARY_PATH=broken ", "__EGL_VENDOR_LIBRARY_FILENAMES=none "}) {
        for (const char* command : {"texkiln render noise --backend gpu", "texkiln devices"}) {
            const Outcome outcome = here.run(lack + command);
            CHECK(outcome.status == 3);
            CHECK(outcome.err.find("install libegl1") != std::string::npos);
        }
        CHECK(backend_of(here.ok(
                  lack + "texkiln render heavy.json --backend auto --threads 1 --json")) == "cpu");
        const Outcome bench = here.run(lack + "texkiln bench noise --json");
        CHECK(bench.status == 0);
        CHECK(nlohmann::json::parse(bench.out).size() == 1);
    }
    CHECK(here.run("texkiln render noise --backend gpu --device 99").status == 3);
    CHECK(here.run("texkiln render noise --device 0").status == 2);
}

TEST_CASE("auto takes hardware for a large job, and never software") {
    const Workspace here;
    write_heavy(here);
    const std::string render = "texkiln render heavy.json --backend auto --threads 1 --json";
    CHECK(backend_of(here.ok(faking("surfaceless") + mesa_only + "LIBGL_ALWAYS_SOFTWARE=1 " +
                             render)) == "cpu");
    CHECK(backend_of(here.ok(faking("hardware") + render + " --size 500")) == "cpu");
    CHECK(backend_of(here.ok(faking("hardware") + render)) == "gpu");
}

TEST_CASE("devices labels software, and bench times each phase") {
    const Workspace here;
    CHECK(here.ok(mesa_only + "texkiln devices").find("  software  llvmpipe") != std::string::npos);
    CHECK(here.ok(faking("hardware") + "texkiln devices").starts_with("0  hardware  Fake 3000"));
    const auto rows = nlohmann::json::parse(here.ok("texkiln bench noise --size 300 --json"));
    REQUIRE(rows.size() == 2);
    for (const char* key : {"start_up_ms", "compile_ms", "evaluate_ms", "read_back_ms"}) {
        CHECK(rows[1][key].get<double>() > 0);
    }
    CHECK(rows[0]["evaluate_ms"].get<double>() > 0);
    CHECK(here.names().empty());
}
