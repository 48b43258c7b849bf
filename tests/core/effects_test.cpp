// What the presets for effects promise.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/preset/library.h"
#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

constexpr double pi = std::numbers::pi;

Compiled built_in(const std::string& name, const std::string& size) {
    return compile_text(texkiln::preset::find_preset(name).source->text, size);
}

/// Scale and bias, by the midpoint rule over half vectors that are even in GGX's distribution,
/// squeezed towards its tail. It shares no step with the preset.
std::array<double, 2> split_sum(double n_v, double roughness) {
    constexpr int rings = 1500;
    constexpr int spokes = 100;
    const double a2 = std::pow(roughness, 4);
    const auto lambda = [&](double cosine) {
        return (std::sqrt(1 + a2 * (1 / (cosine * cosine) - 1)) - 1) / 2;
    };
    std::array<double, 2> sum = {};
    for (int i = 0; i < rings; ++i) {
        const double step = (i + 0.5) / rings;
        const double tail = std::pow(step, 4);
        const double n_h = std::sqrt(tail / (tail + a2 * (1 - tail)));
        const double sine = std::sqrt(a2 * (1 - tail) / (tail + a2 * (1 - tail)));
        for (int j = 0; j < spokes; ++j) {
            const double v_h =
                n_v * n_h + std::sqrt(1 - n_v * n_v) * sine * std::cos(pi * (j + 0.5) / spokes);
            const double n_l = 2 * v_h * n_h - n_v;
            if (n_l <= 0) continue;
            const double term = v_h / (n_h * n_v * (1 + lambda(n_v) + lambda(n_l))) * 4 * tail /
                                step / (rings * spokes);
            const double fresnel = std::pow(1 - v_h, 5);
            sum = {sum[0] + term * (1 - fresnel), sum[1] + term * fresnel};
        }
    }
    return sum;
}

}  // namespace

TEST_CASE("brdf is within 0.002 of the integral, down to grazing angles and mirrors") {
    constexpr int width = 2048;
    constexpr int height = 128;
    const Compiled brdf = built_in("brdf", "2048x128");
    const std::vector<Plane> table = brdf.evaluate(brdf.moment());
    for (const int x : {0, 2, 15, 100, 600, 1400, 2047}) {
        for (const int y : {0, 3, 11, 25, 60, 127}) {
            CAPTURE(x);
            CAPTURE(y);
            const auto [scale, bias] = split_sum((x + 0.5) / width, (y + 0.5) / height);
            CHECK(std::abs(table[0][y * width + x] - scale) < 0.002);
            CHECK(std::abs(table[1][y * width + x] - bias) < 0.002);
        }
    }
}

TEST_CASE("curl noise has no divergence by central differences, across its borders too") {
    for (const auto& [name, size] : {std::pair{"curl-2d", "90x64"}, {"curl-3d", "30x24x20"}}) {
        const Compiled curl = built_in(name, size);
        const std::array<int, 3> n = curl.canvas.size;
        std::vector<std::vector<Plane>> slices(n[2]);
        for (int z = 0; z < n[2]; ++z) slices[z] = curl.evaluate(curl.moment(0, z));

        double largest_term = 0;
        double largest_sum = 0;
        for (int i = 0; i < n[0] * n[1] * n[2]; ++i) {
            const auto neighbour = [&](int axis, int step) {
                std::array at = {i % n[0], i / n[0] % n[1], i / n[0] / n[1]};
                at[axis] = (at[axis] + step + n[axis]) % n[axis];
                return slices[at[2]][axis][at[1] * n[0] + at[0]];
            };
            double sum = 0;
            for (int axis = 0; axis < curl.canvas.dimensions; ++axis) {
                const double term = neighbour(axis, 1) - neighbour(axis, -1);
                largest_term = std::max(largest_term, std::abs(term));
                sum += term;
            }
            largest_sum = std::max(largest_sum, std::abs(sum));
        }
        CHECK(largest_term > 0.1);
        CHECK(largest_sum < 1e-5);
    }
}

TEST_CASE("the planet meets itself at the date line, and at each pole") {
    constexpr int width = 512;
    constexpr int height = 256;
    const Compiled planet = built_in("planet", "512x256");
    const Plane red = planet.evaluate(planet.moment())[0];
    const auto step_after = [&](int x) {
        double sum = 0;
        for (int y = 0; y < height; ++y) {
            sum += std::abs(red[y * width + x] - red[y * width + (x + 1) % width]);
        }
        return sum;
    };
    CHECK(step_after(width - 1) < step_after(0) + step_after(width - 2));

    // The first row is a circle 17 times shorter than the ninth. A pinched map would not know.
    const auto variation = [&](int y) {
        double sum = 0;
        for (int x = 1; x < width; ++x)
            sum += std::abs(red[y * width + x] - red[y * width + x - 1]);
        return sum;
    };
    CHECK(variation(0) < variation(8) / 5);
    CHECK(variation(height - 1) < variation(height - 9) / 5);
}

TEST_CASE("smoke and flame rise, and are clear along their borders") {
    constexpr int side = 128;
    for (const char* name : {"smoke", "flame"}) {
        const Compiled sprite = built_in(name, "128");
        double moved_up = 0;
        for (int frame = 0; frame < 64; frame += 8) {
            const Plane now = sprite.evaluate(sprite.moment(frame))[3];
            float border = 0;
            for (int i = 0; i < side; ++i) {
                border = std::max({border, now[i], now[now.size() - 1 - i], now[i * side],
                                   now[i * side + side - 1]});
            }
            CHECK(border == 0);
            const Plane next = sprite.evaluate(sprite.moment(frame + 1))[3];
            const auto rows = [](const Plane& plane, int first) {
                return std::span(plane).subspan(first * side, (side - 4) * side);
            };
            moved_up +=
                correlation(rows(now, 2), rows(next, 0)) - correlation(rows(now, 2), rows(next, 4));
        }
        CHECK(moved_up > 0.02);
    }
}
