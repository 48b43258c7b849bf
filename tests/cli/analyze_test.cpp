#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/command.h"
#include "tests/support/evaluate.h"

using namespace texkiln::test;
using Json = nlohmann::json;

namespace {

constexpr std::string_view nodes =
    R"("w": {"type": "white"}, "g": {"type": "lcg"}, "smooth": {"type": "perlin", "octaves": 3})";

/// The findings on the first channel.
Json analyse(const std::string& value, const std::string& settings = R"("size": [300, 200])") {
    const Workspace here;
    here.write("a.json", preset_of(settings, nodes, value));
    return Json::parse(here.ok("texkiln analyze a.json --json"))["channels"][0];
}

std::string verdict(const Json& findings) {
    return findings["verdict"];
}

std::array<int, 3> shift(const Json& repeat) {
    return {repeat["dx"], repeat["dy"], repeat["frames"]};
}

}  // namespace

TEST_CASE("white noise is clean at any seed and size, and its poor relations are not") {
    for (const char* size : {"48", "256", "[301, 97]", "[640, 480]"}) {
        for (int seed = 0; seed < 3; ++seed) {
            CHECK(verdict(analyse("w", fmt::format(R"("size": {}, "seed": {}, "frames": 3)", size,
                                                   seed))) == "white");
        }
        for (const std::string poor :
             {"fract(uv.x * uv.y * 91234.5)", "fract(uv.x * uv.y * 300)",
              "fract(pixel.x * pixel.y * 0.618034)", "random(mod(pixel, vec2(20, 17)))", "g.b"}) {
            INFO(poor, " at ", std::string(size));
            CHECK(verdict(analyse(poor, fmt::format(R"("size": {})", size))) != "white");
        }
    }
    CHECK(verdict(analyse("smooth")) == "smooth");
    CHECK(verdict(analyse("0.3")) == "flat");
}

TEST_CASE("the strongest repeat is found, in space and between frames") {
    const Json tiled = analyse("random(mod(pixel, vec2(20, 50)))");
    CHECK(verdict(tiled) == "repeating");
    CHECK(tiled["repeat_in_space"]["strength"].get<double>() > 0.99);
    CHECK(shift(tiled["repeat_in_space"]) == std::array{20, 0, 0});
    CHECK(tiled["repeat_in_time"].is_null());
    CHECK(shift(analyse("g.b", R"("size": [512, 1])")["repeat_in_space"]) == std::array{256, 0, 0});

    const std::string animation = R"("size": 64, "frames": 12)";
    const Json cycling = analyse("random(pixel, mod(frame, 5))", animation);
    CHECK(verdict(cycling) == "repeating");
    CHECK(shift(cycling["repeat_in_time"]) == std::array{0, 0, 5});
    CHECK(shift(analyse("random(pixel - frame * vec2(3, -2))", animation)["repeat_in_time"]) ==
          std::array{3, -2, 1});
}

TEST_CASE("the histogram, the spectrum, clipping and seams are measured") {
    const Json ramp = analyse("uv.x * 2 - 0.5", R"("size": 128)");
    CHECK(ramp["clipped"]["low"].get<double>() == 0.25);
    CHECK(ramp["clipped"]["high"].get<double>() == 0.25);
    CHECK(ramp["histogram"][7].get<double>() == doctest::Approx(1.0 / 32));
    CHECK(ramp["deviation"].get<double>() == doctest::Approx(2 / std::sqrt(12.0)).epsilon(1e-3));
    CHECK(ramp["seams"]["x"]["visible"].get<bool>());
    CHECK_FALSE(ramp["seams"]["y"]["visible"].get<bool>());
    CHECK(analyse("smooth")["seams"]["y"]["visible"].get<bool>());
    CHECK_FALSE(
        analyse("smooth", R"("size": 200, "tile": true)")["seams"]["y"]["visible"].get<bool>());

    // One wave has half of its power at each of two frequencies.
    const Json wave = analyse("sin(tau * pixel.x / 10)")["spectrum"];
    CHECK(std::abs(wave["peak_frequency"][0].get<double>()) == doctest::Approx(0.1));
    CHECK(wave["peak_power"].get<double>() == doctest::Approx(300 * 200 / 2.0));
    CHECK(analyse("w")["spectrum"]["rings"][9].get<double>() == doctest::Approx(1).epsilon(0.03));
}

TEST_CASE("an image is analysed like its preset, and the findings are drawn") {
    const Workspace here;
    here.ok("texkiln render lcg-static --size 256x128 -o a.png");
    const Json image = Json::parse(here.ok("texkiln analyze a.png --json"));
    const Json preset = Json::parse(here.ok("texkiln analyze lcg-static --size 256x128 --json"));
    CHECK(verdict(image) == "repeating");
    for (int c = 0; c < 4; ++c) {
        CHECK(verdict(image["channels"][c]) == verdict(preset["channels"][c]));
        CHECK(image["channels"][c]["mean"].get<double>() ==
              doctest::Approx(preset["channels"][c]["mean"].get<double>()));
    }
    CHECK(here.ok("texkiln analyze a.png -o sheet.png").find("blue: repeating") !=
          std::string::npos);
    CHECK(deviation(here.image("sheet.png").values) > 0.1);

    here.ok("head -c 9000 a.png >cut.png");
    CHECK(here.run("texkiln analyze cut.png").status == 1);
    CHECK(here.run("texkiln analyze none.png").status == 1);
    CHECK(here.run("texkiln analyze a.png --seed 1").status == 2);
    CHECK(here.run("texkiln analyze a.png -o a.png").status == 2);
}
