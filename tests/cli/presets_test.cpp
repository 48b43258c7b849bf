// The built-in presets and the manual.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "core/preset/library.h"
#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

const std::filesystem::path root = TEXKILN_SOURCE_DIR;

/// The contents of a page's fenced blocks in one language.
std::vector<std::string> blocks_in(const std::filesystem::path& page, const std::string& language) {
    const std::string text = read_file(page);
    const std::string fence = "```" + language + "\n";
    std::vector<std::string> blocks;
    for (std::size_t at = 0; (at = text.find(fence, at)) != std::string::npos;) {
        at += fence.size();
        blocks.push_back(text.substr(at, text.find("```", at) - at));
    }
    return blocks;
}

}  // namespace

TEST_CASE("every built-in preset renders at any shape and seed, without clipping") {
    const Workspace here;
    for (const preset::BuiltIn& preset : preset::built_in_presets()) {
        const bool is_volume = preset::read_preset(preset.source()).canvas.dimensions == 3;
        for (const char* shape : {"--seed 7 --size 97x40", "--seed 8 --size 33x80"}) {
            const std::string options = fmt::format("{}{}", shape, is_volume ? "x3" : "");
            CAPTURE(std::string(preset.name));
            const auto report = nlohmann::json::parse(here.ok(
                fmt::format("texkiln render {} {} --frames 2 --json", preset.name, options)));
            for (const nlohmann::json& file : report["files"]) {
                CAPTURE(file["path"].get<std::string>());
                CHECK(file["clipped"].get<double>() == 0);
                CHECK(file["max"].get<double>() > file["min"].get<double>());
            }
        }
    }
}

TEST_CASE("the noises and the built-in presets give the floats that they always have") {
    // These hashes only guard against change. Each script prints what its file should hold.
    for (const std::string kind : {"noise", "preset"}) {
        CHECK(Workspace().ok(fmt::format("bash '{}/tests/cli/hash_{}s.sh'", root.string(), kind)) ==
              read_file(root / "tests/cli" / (kind + "_hashes.txt")));
    }
}

TEST_CASE("the node reference is what the program prints") {
    CHECK(Workspace().ok("texkiln nodes --markdown") == read_file(root / "docs/nodes.md"));
}

TEST_CASE("a folder includes only those that the architecture lists before it") {
    const std::string strays = Workspace().ok(fmt::format(R"sh(cd '{}'; earlier=
        for folder in $(sed -nE 's,^\| `(core/[a-z]+/|cli/)`.*,\1,p' docs/architecture.md); do
            earlier+="|$folder"
            grep -r '^#include "' $folder | grep -vE "\"(${{earlier#|}})"
        done
        ls -d core/*/ | grep -vE "^(${{earlier#|}})$" || true)sh",
                                                          root.string()));
    CHECK_MESSAGE(strays.empty(), strays);
}

TEST_CASE("the manual's presets and commands work") {
    int examples = 0;
    for (const auto& page : std::filesystem::directory_iterator(root / "docs")) {
        if (page.path().extension() != ".md") continue;
        const Workspace here;
        for (const std::string& preset : blocks_in(page, "jsonc")) {
            here.write("mine.json", preset);
            here.ok("texkiln check mine.json");
            ++examples;
        }
        for (const std::string& commands : blocks_in(page, "bash")) {
            here.ok("set -e\n" + commands);
            ++examples;
        }
    }
    CHECK(examples >= 3);
}
