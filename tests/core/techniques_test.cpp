// Tables, distributions, shader hashes and generators, each against its formula.
#include <doctest/doctest.h>

#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>

#include "core/preset/library.h"
#include "tests/support/evaluate.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

std::vector<std::vector<double>> reference(const std::string& name) {
    std::ifstream file(std::string(TEXKILN_SOURCE_DIR) + "/tests/data/" + name);
    std::vector<std::vector<double>> rows;
    std::string line;
    for (std::getline(file, line); std::getline(file, line);) {
        std::istringstream cells(line);
        rows.emplace_back();
        for (std::string cell; std::getline(cells, cell, ',');)
            rows.back().push_back(std::stod(cell));
    }
    REQUIRE(rows.size() > 20);
    return rows;
}

/// By bisection on the normal distribution's own function.
double normal_quantile(double s) {
    double low = -3;
    double high = 3;
    for (int i = 0; i < 50; ++i) {
        const double middle = (low + high) / 2;
        (std::erf(middle / std::numbers::sqrt2) < s * std::erf(3 / std::numbers::sqrt2) ? low
                                                                                        : high) =
            middle;
    }
    return low / 6;
}

double shape_at(std::string_view shape, double s) {
    if (shape == "asin") return 0.5 + std::asin(s) / std::numbers::pi;
    if (shape == "sine") return 0.5 + std::sin(s * std::numbers::pi / 2) / 2;
    return shape == "linear" ? 0.5 + s / 2 : 0.5 + normal_quantile(s);
}

Plane along_x(int count, const std::string& node) {
    return evaluate(
        preset_of(fmt::format(R"("size": [{}, 1])", count), R"("n": {)" + node + "}"))[0];
}

}  // namespace

TEST_CASE("snoise has the values of the published shader") {
    for (const std::vector<double>& row : reference("snoise.csv")) {
        const std::string point = fmt::format("vec3({}, {}, {})", row[0], row[1], row[2]);
        CAPTURE(point);
        CHECK(std::abs(value_of("snoise(" + point + ")")[0] - row[3]) < 1e-4);
        CHECK(std::abs(value_of("snoise(" + point + " + pixel.x * pixel.y)")[0] - row[3]) < 1e-4);
    }
}

TEST_CASE("marble-sphere has the published mix factor, between red and white in sRGB") {
    const std::string original = preset::find_preset("marble-sphere").source->text;
    const auto replace = [](std::string& text, const std::string& from, const std::string& to) {
        text.replace(text.find(from), from.size(), to);
    };
    for (const std::vector<double>& row : reference("marble.csv")) {
        for (const int column : {3, 4}) {
            std::string text = original;
            replace(text, R"("position": )",
                    fmt::format(R"("position": [{}, {}, {}], "unused": )", row[0], row[1], row[2]));
            if (column == 3) replace(text, "0.03", "10");
            const Compiled compiled = compile_text(text, "1");
            const std::vector<Plane> color = compiled.evaluate(compiled.moment());
            const double green = color[1][0];
            const double encoded =
                green <= 0.0031308 ? 12.92 * green : 1.055 * std::pow(green, 1 / 2.4) - 0.055;
            CHECK(std::abs(encoded - row[column]) < 2e-4);
            CHECK(color[0][0] == 1);
            CHECK(color[2][0] == color[1][0]);
        }
    }
}

TEST_CASE("the shader hashes follow their formulas, as far as a float can") {
    // The last step magnifies the sine's rounding 43,758 times, and wraps.
    const auto apart = [](double a, double b) { return std::abs(std::remainder(a - b, 1)); };
    const std::vector<Plane> planes =
        evaluate(preset_of(R"("size": 50)", "", "vec4(uv, sin_hash(uv, -2.5), gelfond_hash(uv))"));
    for (std::size_t i = 0; i < planes[0].size(); ++i) {
        const float u = planes[0][i];
        const float v = planes[1][i];
        const float angle = u * (12.9898F * 3.5F) + v * (78.233F * 3.5F);
        REQUIRE(apart(planes[2][i], std::sin(double{angle}) * 43758.5453F) < 0.011);
        const float divisor = 1e-7F + 256 * (u * 23.14069263F + v * 2.665144143F);
        const float rest = 123456789.0F - divisor * std::floor(123456789.0F / divisor);
        REQUIRE(apart(planes[3][i], std::cos(double{rest})) < 1e-6);
    }
}

TEST_CASE("pack16 splits a whole number into bytes") {
    CHECK(largest_difference(value_of("255 * vec4(pack16(4660), pack16(255.7))"),
                             Plane{0x12, 0x34, 1, 0}) < 1e-5);
    CHECK(value_of("vec4(pack16(-5), pack16(1e6))") == Plane{0, 0, 1, 1});
}

TEST_CASE("table") {
    const std::string table =
        R"("type": "table", "values": [10, 20, "4 * 10"], "in": "pixel.x * 0.75 - 1.5")";
    CHECK(along_x(8, table) == Plane{10, 10, 10, 17.5F, 30, 40, 40, 40});
    CHECK(along_x(8, table + R"(, "wrap": true)") ==
          Plane{30, 32.5F, 10, 17.5F, 30, 32.5F, 10, 17.5F});
    CHECK(along_x(8, table + R"(, "wrap": true, "filter": "nearest")") ==
          Plane{20, 40, 10, 10, 20, 40, 10, 10});
    CHECK(value_of("n", R"("n": {"type": "table", "values": ["#f00", "#00f"], "in": 0.25})") ==
          Plane{0.75F, 0, 0.25F});
    CHECK(std::isnan(along_x(
        1, R"j("type": "table", "values": [1], "filter": "nearest", "in": "sqrt(-p.x)")j")[0]));
    CHECK(diagnostics_of(preset_of("", R"("n": {"type": "table", "values": [1, [1, 2]], "in": 0})"))
              .find("every entry must be of the first one's type") != std::string::npos);
}

TEST_CASE("plane waves are exact, even a billion metres out") {
    const std::vector<int> profile = {3, 141, 59, 26, 53, 58, 97};
    for (const std::int64_t origin :
         {std::int64_t{-20}, std::int64_t{1000000007}, std::int64_t{-999999999}}) {
        for (const std::int64_t divisor : {128, 3}) {
            const Plane actual = evaluate(preset_of(
                fmt::format(R"("size": 70, "grid": "corners", "extent": 69, "origin": [{}, {}])",
                            origin, 3 - origin),
                fmt::format(
                    R"("n": {{"type": "plane_waves", "a": [0, 13, -29], "b": [27, 26, 1], "divisor": {},
                                     "profile": [{}], "filter": "nearest"}})",
                    divisor, fmt::join(profile, ", "))))[0];
            Plane expected;
            for (int i = 0; i < 70 * 70; ++i) {
                const std::int64_t x = origin + i % 70;
                const std::int64_t y = 3 - origin + i / 70;
                expected.emplace_back();
                for (const std::int64_t phase : {27 * y, 13 * x + 26 * y, -29 * x + y}) {
                    expected.back() += profile[(phase % (7 * divisor) + 7 * divisor) / divisor % 7];
                }
            }
            CHECK(same_bits(actual, expected));
        }
    }
    CHECK(along_x(4, R"("type": "plane_waves", "a": [2], "b": [0], "profile": [0, 8])") ==
          Plane{2, 6, 6, 2});
}

TEST_CASE("each method of each distribution is within its stated error") {
    struct Bounds {
        std::string shape;
        std::array<double, 3> by_method;
    };
    constexpr std::array methods = {"exact", "table", "curve"};
    for (const Bounds& bounds :
         {Bounds{"asin", {1e-6, 0.029, 0.018}}, Bounds{"sine", {1e-6, 0.0012, 0.00005}},
          Bounds{"linear", {1e-6, 0.002, 1e-6}}, Bounds{"normal", {5e-6, 0.049, 0.036}}}) {
        Plane expected;
        for (int i = 0; i < 16384; ++i) {
            const double turn = (i % 8192) / 8192.0;
            expected.push_back(static_cast<float>(
                shape_at(bounds.shape, turn < 0.5 ? 4 * turn - 1 : 3 - 4 * turn)));
        }
        for (std::size_t m = 0; m < methods.size(); ++m) {
            const Plane actual = along_x(
                16384,
                fmt::format(
                    R"("type": "distribution", "in": "pixel.x / 4096", "scale": 0.5, "offset": -1, "shape": "{}", "method": "{}")",
                    bounds.shape, methods[m]));
            INFO(bounds.shape, " ", std::string(methods[m]));
            CHECK(largest_difference(actual, expected) < bounds.by_method[m]);
            CHECK(std::ranges::all_of(actual, [](float x) { return x >= 0 && x <= 1; }));
        }
    }
}

TEST_CASE("the LUTs hold their formulas, at any length and either way up") {
    for (const std::string shape : {"asin", "sine", "linear", "normal"}) {
        for (const auto& [size, length] :
             {std::pair("", 512), std::pair("64x1", 64), std::pair("9", 9)}) {
            const Compiled lut = compile_text(preset::find_preset(shape).source->text, size);
            const int half = (length + 1) / 2;
            Plane expected(length);
            for (int i = 0; i < half; ++i) {
                expected[i] = expected[length - 1 - i] =
                    static_cast<float>(shape_at(shape, 2.0 * i / (half - 1) - 1));
            }
            CHECK(largest_difference(lut.evaluate(lut.moment())[0], expected) < 5e-6);
        }
    }
}
