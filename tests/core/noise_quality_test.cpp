// The promises that hold for every noise: range, seeds, tiling, and sameness near and far.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/evaluate.h"
#include "tests/support/examples.h"

using namespace texkiln::test;

namespace {

Plane render(const std::string& settings, const std::string& nodes, const std::string& value = "n",
             int frame = 0) {
    return evaluate(preset_of(settings, nodes, value), {.frame = frame})[0];
}

/// The share of texels that differ by more than rounding. Cell values jump at their edges.
double share_unlike(const Plane& a, const Plane& b, double tolerance = 2e-4) {
    std::size_t unlike = 0;
    for (std::size_t i = 0; i < a.size(); ++i) unlike += std::abs(a[i] - b[i]) <= tolerance ? 0 : 1;
    return static_cast<double>(unlike) / static_cast<double>(a.size());
}

/// The strongest likeness of `a` to `b` moved by up to `reach` texels either way.
double strongest_echo(const Plane& a, const Plane& b, int side, int reach, bool skip_unmoved) {
    double strongest = 0;
    Plane moved(b.size());
    for (int dy = -reach; dy <= reach; ++dy) {
        for (int dx = -reach; dx <= reach; ++dx) {
            if (skip_unmoved && dx == 0 && dy == 0) continue;
            std::ranges::rotate_copy(b, b.begin() + (dy * side + dx + side * side) % (side * side),
                                     moved.begin());
            strongest = std::max(strongest, std::abs(correlation(a, moved)));
        }
    }
    return strongest;
}

template <class Check>
void for_each_noise(Check check) {
    for (const NoiseExample& noise : noise_examples()) {
        CAPTURE(noise.node());
        check(noise);
    }
}

}  // namespace

TEST_CASE("noise stays in its range and uses it well") {
    for_each_noise([](const NoiseExample& noise) {
        const auto [low, high] =
            std::ranges::minmax(render(R"("size": 256)", noise.slanted_node(R"("frequency": 97)")));
        CHECK(low >= 0);
        CHECK(high <= 1);
        CHECK(high - low > (noise.inputs.find("worley") == std::string::npos ? 0.5 : 0.3));

        for (const char* fractal : {"fbm", "turbulence", "ridged"}) {
            const std::string many = fmt::format(
                R"("octaves": 32, "gain": 1, "lacunarity": 8, "fractal": "{}")", fractal);
            const Plane plain = render(R"("size": 8)", noise.node(many));
            CHECK(std::ranges::all_of(plain, [](float x) { return x >= 0 && x <= 1; }));
            CHECK(largest_difference(
                      plain, render(R"("size": 8)", noise.node(many + R"(, "signed": true)"),
                                    "n / 2 + 0.5")) < 1e-5);
        }
    });
}

TEST_CASE("fractals are weighted sums of octaves, whether or not the gain is known") {
    const std::string size = R"("size": 32)";
    const auto noise = [&](const std::string& inputs, const std::string& value = "n") {
        return render(size, fmt::format(R"("n": {{"type": "perlin", {}}})", inputs), value);
    };
    CHECK(largest_difference(noise(R"("fractal": "turbulence")"),
                             noise(R"("signed": true)", "abs(n)")) < 1e-6);
    CHECK(largest_difference(noise(R"("fractal": "ridged")"),
                             noise(R"("signed": true)", "pow(1 - abs(n), 2)")) < 1e-6);
    CHECK(largest_difference(noise(R"("octaves": 5, "gain": 0.7)"),
                             noise(R"("octaves": 5, "gain": "0.7 + 0 * p.x")")) < 1e-6);

    // Take the first octave out of two, at two gains: the same second octave must remain.
    const std::string nodes = R"("one": {"type": "value"}, "a": {"type": "value", "octaves": 2},
                                 "b": {"type": "value", "octaves": 2, "gain": 2})";
    CHECK(largest_difference(render(size, nodes, "(1.5 * a - one) / 0.5"),
                             render(size, nodes, "(3 * b - one) / 2")) < 1e-5);
}

TEST_CASE("noise repeats on every axis, with fractional frequency and lacunarity") {
    for_each_noise([](const NoiseExample& noise) {
        for (const double frequency : {0.2, 4.3}) {
            const auto moved = [&](int axis, double length) {
                std::array<double, 4> shift = {};
                shift[axis] = length;
                // "+ 0 * p.x" hides the shift from the host, so that the kernel must do the
                // wrapping.
                return render(
                    R"("size": 24)",
                    fmt::format(
                        R"("n": {{{}, "frequency": {}, "period": 0.75, "octaves": 3, "lacunarity": 1.7,
                                  "at": "(vec4(p, p.yx * 0.9 + p) + (vec4({}) + 0 * abs(p.x))).{}"}})",
                        noise.inputs, frequency, fmt::join(shift, ", "),
                        std::string_view("xyzw", noise.dimensions)));
            };
            const Plane home = moved(0, 0);
            for (int axis = 0; axis < noise.dimensions; ++axis) {
                CHECK(share_unlike(home, moved(axis, -1.5)) < (noise.continuous ? 1e-9 : 0.01));
                if (frequency > 1) CHECK(share_unlike(home, moved(axis, 0.4)) > 0.5);
            }
        }
    });
}

TEST_CASE("tiled noise has no jump anywhere, and the contrast of untiled noise") {
    for_each_noise([](const NoiseExample& noise) {
        const std::string wide = noise.slanted_node(R"("frequency": 600)");
        CHECK(deviation(render(R"("size": 128, "tile": true)", wide)) ==
              doctest::Approx(deviation(render(R"("size": 128)", wide))).epsilon(0.08).scale(0));
        if (!noise.continuous) return;

        const Plane line = render(R"("size": [40000, 1], "extent": 2.5)",
                                  noise.slanted_node(R"("frequency": 6, "period": 1)"));
        // Each step is 0.0004 cells.
        CHECK(largest_difference(std::span(line).first(line.size() - 1),
                                 std::span(line).subspan(1)) < 0.003);
    });
}

TEST_CASE("a loop closes, and without one the noise moves on") {
    for_each_noise([](const NoiseExample& noise) {
        if (noise.dimensions == 4) return;
        const auto frame = [&](bool loop, int index) {
            return render(fmt::format(R"("size": 24, "frames": 10, "loop": {})", loop),
                          noise.node(R"("evolve": 2.4, "octaves": 2, "lacunarity": 2.3)"), "n",
                          index);
        };
        CHECK(share_unlike(frame(true, 0), frame(true, 10)) == 0);
        CHECK(share_unlike(frame(true, 0), frame(true, 4)) > 0.5);
        CHECK(share_unlike(frame(false, 0), frame(false, 10)) > 0.5);
    });
}

TEST_CASE("neighbouring origins meet, and noise a billion units out is as fine as at home") {
    for_each_noise([](const NoiseExample& noise) {
        const std::string node = noise.node(R"("frequency": 5.3, "octaves": 4, "gain": 0.6)");
        for (const double far : {0.0, -1e9}) {
            const Plane wide = render(
                fmt::format(R"("size": [512, 1], "extent": [2, 1], "origin": [{0}, {0}])", far),
                node);
            const Plane right =
                render(fmt::format(R"("size": [256, 1], "extent": [1, 1], "origin": [{}, {}])",
                                   far + 1, far),
                       node);
            CHECK(share_unlike({wide.begin() + 256, wide.end()}, right) < 0.01);
            // Coarse positions would give runs of equal texels.
            if (noise.continuous)
                CHECK(share_unlike({right.begin() + 1, right.end()}, right, 0) > 0.75);
        }
    });
}

TEST_CASE("the picture is the same at any size, and is not stretched") {
    const std::string node = R"("n": {"type": "simplex", "octaves": 3})";
    const Plane small = render(R"("size": 32)", node);
    const Plane large = render(R"("size": 96)", node);
    Plane centres;
    for (int i = 0; i < 32 * 32; ++i)
        centres.push_back(large[(i / 32 * 3 + 1) * 96 + i % 32 * 3 + 1]);
    CHECK(largest_difference(small, centres) < 1e-4);
    CHECK(same_bits(render(R"("size": [32, 8])", node), std::span(small).first(32 * 8)));
}

TEST_CASE("any two seeds give unrelated pictures, not shifted ones, and none echoes itself") {
    // One texel to a cell, so that a shifted lattice would show as a shifted picture.
    constexpr int side = 96;
    for (const char* node : {R"("type": "value", "frequency": 96)",
                             R"("type": "perlin", "frequency": 48)", R"("type": "white")"}) {
        const auto seeded = [&](unsigned preset_seed, unsigned node_seed) {
            return render(fmt::format(R"("size": {}, "seed": {})", side, preset_seed),
                          fmt::format(R"("n": {{{}, "seed": {}}})", node, node_seed));
        };
        const std::vector<Plane> pictures = {
            seeded(0, 0),          seeded(1, 0),          seeded(0, 1),        seeded(1, 1),
            seeded(4294967294, 0), seeded(4294967295, 0), seeded(0, 16777216), seeded(0, 16777217)};
        for (std::size_t a = 0; a < pictures.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b)
                CHECK(strongest_echo(pictures[a], pictures[b], side, 3, false) < 0.11);
        }
    }
    for (const char* value : {"n", "random(pixel)"}) {
        const Plane white = render(R"("size": 96)", R"("n": {"type": "white"})", value);
        CHECK(strongest_echo(white, white, side, 20, true) < 0.055);
        CHECK(mean(white) == doctest::Approx(0.5).epsilon(0.01));
        CHECK(deviation(white) == doctest::Approx(std::sqrt(1 / 12.0)).epsilon(0.005));
    }
}

TEST_CASE("noise has no short period, and is not flat at whole coordinates") {
    for_each_noise([](const NoiseExample& noise) {
        if (noise.inputs.find("metric\": \"e") == std::string::npos &&
            noise.inputs.find("metric") != std::string::npos)
            return;
        const auto at = [&](double shift) {
            return render(
                fmt::format(R"("size": [3000, 1], "extent": 6000, "origin": [{}, 0])", shift),
                noise.node(R"("frequency": 1)"));
        };
        const Plane home = at(0);
        CHECK(deviation(home) > 0.02);
        for (const double period : {255, 256, 289, 1024, 65536, 1 << 24}) {
            CHECK(std::abs(correlation(home, at(period))) < 0.1);
        }
    });
}

TEST_CASE("a pattern depends on its type and inputs, not on its name or its neighbours") {
    const Plane alone = render(R"("size": 64)", R"("n": {"type": "perlin", "frequency": 30})");
    CHECK(same_bits(
        alone, render(R"("size": 64)",
                      R"("first": {"type": "white"}, "other": {"type": "perlin", "frequency": 30})",
                      "other")));
    CHECK(std::abs(correlation(
              alone, render(R"("size": 64)",
                            R"("n": {"type": "value_gradient", "frequency": 30})"))) < 0.1);
}

TEST_CASE("white noise differs by frame and slice, and follows the origin") {
    const std::string node = R"("n": {"type": "white"})";
    const std::string volume = preset_of(R"("size": [64, 64, 2], "frames": 2)", node);
    CHECK(std::abs(correlation(evaluate(volume)[0], evaluate(volume, {.frame = 1})[0])) < 0.06);
    CHECK(std::abs(correlation(evaluate(volume, {.slice = 1})[0],
                               evaluate(volume, {.frame = 1})[0])) < 0.06);
    const Plane wide = render(R"("size": [20, 1], "extent": 2, "origin": [-1, 7])", node);
    CHECK(same_bits(std::span(wide).subspan(10),
                    render(R"("size": [10, 1], "origin": [0, 7])", node)));
}
