// Void-and-cluster threshold maps.
#include "core/filters/blue_noise.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <complex>
#include <numbers>

#include "tests/support/evaluate.h"

using namespace texkiln::filters;
using namespace texkiln::test;

namespace {

using Size = std::array<int, 3>;

bool has_every_rank(std::span<const float> values) {
    Plane sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    const auto count = static_cast<double>(sorted.size());
    for (int i = 0; i < count; ++i) {
        if (sorted[i] != static_cast<float>((i + 0.5) / count)) return false;
    }
    return true;
}

/// The mean power below `limit` cycles a texel, over the mean power, by the plain Fourier sum.
double low_power(std::span<const float> values, Size size, double limit = 0.1) {
    const auto cycles = [&](int index) {
        const Size k = {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
        std::array<double, 3> f;
        for (int i = 0; i < 3; ++i) f[i] = std::remainder(1.0 * k[i] / size[i], 1.0);
        return f;
    };
    const int count = static_cast<int>(values.size());
    double power = 0;
    int bins = 0;
    for (int bin = 1; bin < count; ++bin) {
        const auto [u, v, w] = cycles(bin);
        if (std::hypot(u, v, w) >= limit) continue;
        std::complex<double> sum;
        for (int i = 0; i < count; ++i) {
            const auto [rest, x] = std::div(i, size[0]);
            const auto [z, y] = std::div(rest, size[1]);
            sum += std::polar<double>(values[i], 2 * std::numbers::pi * (u * x + v * y + w * z));
        }
        power += std::norm(sum);
        ++bins;
    }
    return power / bins / (count * deviation(values) * deviation(values));
}

}  // namespace

TEST_CASE("blue noise has every rank once, in a volume or in each frame, at any size") {
    for (const auto [width, height, layers] :
         {Size{1, 1, 1}, {2, 1, 1}, {1, 1, 5}, {1, 300, 1}, {3, 2, 2}, {97, 40, 1}, {13, 17, 7}}) {
        CHECK(has_every_rank(blue_noise(width, height, layers, LayerKind::slices, 0)));
        const Plane frames = blue_noise(width, height, layers, LayerKind::frames, 0);
        const std::size_t area = frames.size() / layers;
        for (int i = 0; i < layers; ++i) CHECK(has_every_rank({&frames[i * area], area}));
    }
}

TEST_CASE("blue noise lacks low frequencies, also when thresholded, and seeds are unrelated") {
    constexpr Size size = {96, 70, 1};
    const Plane noise = blue_noise(96, 70, 1, LayerKind::slices, 1);
    CHECK(low_power(noise, size) < 0.001);
    for (const float level : {0.02F, 0.5F, 0.98F}) {
        Plane dots;
        for (const float value : noise) dots.push_back(value < level ? 1 : 0);
        CHECK(low_power(dots, size, 0.05) < 0.1);
    }
    CHECK(std::abs(correlation(noise, blue_noise(96, 70, 1, LayerKind::slices, 2))) < 0.06);
    CHECK(low_power(blue_noise(24, 20, 16, LayerKind::slices, 1), {24, 20, 16}) < 0.001);
}

TEST_CASE("animated blue noise is blue in each frame, and in each texel along the loop") {
    constexpr int area = 40 * 32;
    constexpr int frames = 32;
    const Plane noise = blue_noise(40, 32, frames, LayerKind::frames, 3);
    for (const int frame : {0, 17, 31}) {
        CHECK(low_power(std::span(noise).subspan(frame * area, area), {40, 32, 1}) < 0.01);
    }
    double in_time = 0;
    for (int texel = 0; texel < area; ++texel) {
        Plane history;
        for (int frame = 0; frame < frames; ++frame) history.push_back(noise[frame * area + texel]);
        in_time += low_power(history, {frames, 1, 1}) / area;
    }
    CHECK(in_time < 0.04);  // White noise has 1.
}
