#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "tests/support/evaluate.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

constexpr int side = 256;

std::vector<Plane> scattered(const std::string& inputs, const std::string& value = "n",
                             const std::string& settings = R"("tile": true)") {
    return evaluate(preset_of(fmt::format(R"("size": {}, {})", side, settings),
                              fmt::format(R"("n": {{"type": "scatter", {}}})", inputs), value));
}

/// The amplitude of the wave with these whole numbers of periods across the picture.
double amplitude(const Plane& plane, int across, int down) {
    double real = 0;
    double imaginary = 0;
    for (int i = 0; i < side * side; ++i) {
        const int y = i / side;
        const double phase = 2 * std::numbers::pi * (i % side * across + y * down) / side;
        real += plane[i] * std::cos(phase);
        imaginary += plane[i] * std::sin(phase);
    }
    return std::hypot(real, imaginary) / side / side;
}

}  // namespace

TEST_CASE("stamps without chance are the picture, repeated") {
    const auto stamps =
        scattered(R"("in": "uv.x + 2 * p.y", "frequency": 4, "jitter": 0)", "vec3(n, n.local)");
    const auto expected =
        evaluate(preset_of(R"("size": 256)", R"j("q": "fract(p * 4)")j", "vec3(q.x + 2 * q.y, q)"));
    for (int c = 0; c < 3; ++c) CHECK(largest_difference(stamps[c], expected[c]) < 1e-5);

    const auto turned = scattered(R"("in": "uv.x", "frequency": 4, "jitter": 0, "rotate": 90)");
    CHECK(largest_difference(turned[0], expected[2]) < 1e-5);
}

TEST_CASE("no part of any stamp is lost, however it lies") {
    // Added up, they cover the sum of their areas.
    for (const std::string turn : {R"("rotate": 0)", R"("rotate": 33)", R"("rotate_random": 20)",
                                   R"("rotate_random": 180)", R"("rotate": "p.x * 360")"}) {
        CAPTURE(turn);
        const Plane cover = scattered(
            R"("in": 1, "mode": "add", "count": 2, "frequency": 5, "size": [2.3, 0.7], )" +
            turn)[0];
        CHECK(mean(cover) == doctest::Approx(2 * 2.3 * 0.7).epsilon(0.004));
    }
}

TEST_CASE("stamps are thinned, shrunk and dimmed by the shares asked for") {
    const auto cover = [](const std::string& chance) {
        return mean(scattered(R"("in": 1, "mode": "add", "count": 4, "frequency": 32, )" +
                              chance)[0]) /
               4;
    };
    CHECK(std::abs(cover(R"("density": 0.3)") - 0.3) < 0.02);
    CHECK(std::abs(cover(R"("value_random": 0.5)") - 0.75) < 0.01);
    CHECK(std::abs(cover(R"("size_random": 1)") - 1.0 / 3) < 0.02);
    CHECK(std::abs(cover(R"("density": 0.5, "size_random": 1, "value_random": 1)") - 1.0 / 12) <
          0.01);
}

TEST_CASE("each stamp has an id of its own, which its picture can read") {
    const auto planes =
        scattered(R"("in": "index", "frequency": 6, "size": 0.5, "jitter": 0.5, "mode": "over")",
                  "vec3(n, n.id, n.random)");
    CHECK(same_bits(planes[0], planes[1]));
    std::map<float, float> randoms;
    for (int i = 0; i < side * side; ++i) randoms.emplace(planes[1][i], planes[2][i]);
    CHECK(randoms.size() == 36 + 1);
    CHECK(std::ranges::count(planes[2], randoms.rbegin()->second) ==
          std::ranges::count(planes[1], randoms.rbegin()->first));
}

TEST_CASE("stamps with alpha show through one another, the greatest id on top") {
    // Two stamps cover every texel, and each has its id for a colour.
    const std::string two = R"("frequency": 2, "jitter": 0, "count": 2, )";
    const Plane top = scattered(two + R"("in": "index / 2e7")")[0];
    const Plane both = scattered(two + R"("in": "index / 2e7", "mode": "add")")[0];
    const auto stack = scattered(two + R"j("in": "color(index / 2e7, 0.5)", "mode": "over")j");
    for (const int i : {0, 200, side * side - 1}) {
        CHECK(stack[0][i] == doctest::Approx((0.5 * top[i] + 0.25 * (both[i] - top[i])) / 0.75));
        CHECK(stack[3][i] == 0.75);
    }
}

TEST_CASE("a stamp's fields are read at its centre") {
    for (const char* origin : {R"("origin": 0)", R"("origin": [-1000.25, 7.5])"}) {
        const std::string inputs = R"j("in": 1, "frequency": 4, "jitter": 0, "size": 0.9,
            "density": "length(fract(p * 4) - 0.5) < 1e-3 && uv.x < 0.25")j";
        const Plane kept = scattered(inputs, "n", origin)[0];
        CHECK(mean(kept) == doctest::Approx(0.81 / 4).epsilon(0.005));
        CHECK(kept[32 * side + 32] == 1);
    }
}

TEST_CASE("stamps carry on across chunks, far from the origin too") {
    const std::string inputs =
        R"j("in": "max(1 - 2 * length(uv - 0.5), 0)", "rotate_random": 180, "frequency": 5.5)j";
    const Plane left = scattered(inputs, "n", R"("origin": [-1e9, 0])")[0];
    const Plane right = scattered(inputs, "n", R"("origin": [-999999999.5, 0])")[0];
    double apart = 0;
    for (int i = 0; i < side * side; ++i) {
        if (i % side < side / 2)
            apart = std::max<double>(apart, std::abs(right[i] - left[i + side / 2]));
    }
    CHECK(apart < 1e-4);
    CHECK(deviation(left) > 0.1);
}

TEST_CASE("Gabor noise has its power at its frequency and angle, and fills its range") {
    const Plane noise = evaluate(
        preset_of(R"("size": 256, "tile": true)",
                  R"("n": {"type": "gabor", "frequency": 40, "angle": 36.87, "signed": true})"))[0];
    const auto power_near = [&](int across, int down) {
        double power = 0;
        for (int i = 0; i < 9; ++i)
            power += std::pow(amplitude(noise, across + i % 3 - 1, down + i / 3 - 1), 2);
        return power;
    };
    const double peak = power_near(32, 24);
    CHECK(peak > 100 * power_near(32, -24));
    CHECK(peak > 100 * power_near(64, 48));
    CHECK(peak > 100 * power_near(8, 6));
    CHECK(std::abs(mean(noise)) < 0.01);
    CHECK(deviation(noise) > 0.35);
}

TEST_CASE("sum counts its terms in the nodes that it reads") {
    const auto total = [](const std::string& mode) {
        return value_of(
            "n",
            fmt::format(
                R"("square": "index * index", "n": {{"type": "sum", "in": "square - 2", "count": 5, "mode": "{}"}})",
                mode))[0];
    };
    CHECK(total("add") == 20);
    CHECK(total("mean") == 4);
    CHECK(total("min") == -2);
    CHECK(total("max") == 14);
}
