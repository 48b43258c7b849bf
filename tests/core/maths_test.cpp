// Holds each elementary function to the error that core/kernels/maths.h states, against libm.
#include "core/kernels/maths.h"

#include <doctest/doctest.h>

#include <cmath>
#include <initializer_list>

#include "core/kernels/quantise.h"
#include "core/kernels/scalar_lanes.h"

namespace k = texkiln::kernels;
using F = k::scalar::Float;

namespace {

/// The largest error over [low, high], in units of `unit(exact)`.
template <class Ours, class Exact, class Unit>
double worst(double low, double high, Ours ours, Exact exact, Unit unit) {
    constexpr int steps = 400009;
    double largest = 0;
    for (int i = 0; i <= steps; ++i) {
        const auto x = static_cast<float>(low + (high - low) * i / steps);
        const double error = std::abs(ours(F(x)).value - exact(x)) / unit(exact(x));
        largest = std::isnan(error) ? INFINITY : std::max(largest, error);
    }
    return largest;
}

double absolute(double /*exact*/) {
    return 1;
}

double relative(double exact) {
    return std::abs(exact);
}

double half_value(unsigned code) {
    const int exponent = static_cast<int>(code >> 10U & 31U);
    const double size =
        std::ldexp((code & 1023U) + (exponent > 0 ? 1024 : 0), std::max(exponent, 1) - 25);
    return code >> 15U != 0 ? -size : size;
}

}  // namespace

TEST_CASE("trigonometry") {
    for (const double reach : {7.0, 1e5}) {
        CHECK(worst(
                  -reach, reach, [](F x) { return k::sin(x); },
                  [](double x) { return std::sin(x); }, absolute) < 2e-7);
        CHECK(worst(
                  -reach, reach, [](F x) { return k::cos(x); },
                  [](double x) { return std::cos(x); }, absolute) < 2e-7);
    }
    CHECK(worst(
              -1e38, 1e38, [](F x) { return k::sin(x); }, [](double) { return 0.0; }, absolute) <=
          1);
    CHECK(k::cos<F>(0).value == 1);
    CHECK(k::sin<F>(k::pi / 2).value == 1);
    CHECK(worst(
              -1, 1, [](F x) { return k::asin(x); }, [](double x) { return std::asin(x); },
              absolute) < 3e-7);
    CHECK(std::isnan(k::asin<F>(1.001F).value));
    for (const float x : {-1.0F, 0.3F}) {
        CHECK(worst(
                  -9, 9, [&](F y) { return k::atan2<F>(y, x); },
                  [&](double y) { return std::atan2(y, double{x}); }, absolute) < 4e-7);
    }
    CHECK(k::atan2<F>(0, 0).value == 0);
}

TEST_CASE("powers and logarithms") {
    CHECK(worst(
              -125, 127, [](F x) { return k::exp2(x); }, [](double x) { return std::exp2(x); },
              relative) < 2e-7);
    for (const double high : {1e-30, 4.0, 1e30}) {
        CHECK(worst(
                  high / 1e4, high, [](F x) { return k::log2(x); },
                  [](double x) { return std::log2(x); },
                  [](double exact) { return std::max(std::abs(exact), 1.0); }) < 2e-7);
    }
    for (int i = -126; i <= 127; ++i) {
        CHECK(k::exp2<F>(i).value == std::ldexp(1.0F, i));
        CHECK(k::log2<F>(std::ldexp(1.0F, i)).value == i);
    }
    CHECK(k::exp2<F>(-1e9F).value == 0);
    CHECK(std::isinf(k::exp2<F>(1e9F).value));
    CHECK(k::log2<F>(0).value == -INFINITY);
    CHECK(std::isnan(k::log2<F>(-1).value));
    CHECK(std::isnan(k::pow<F>(-2, 0.5F).value));
}

TEST_CASE("sRGB follows IEC 61966-2-1, and every 16-bit code survives a round trip") {
    const auto encode = [](double x) {
        return x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055;
    };
    const auto decode = [](double x) {
        return x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4);
    };
    CHECK(worst(
              0, 1, [](F x) { return k::to_srgb(x); }, encode, absolute) < 3e-7);
    CHECK(worst(
              0, 1, [](F x) { return k::to_linear(x); }, decode, absolute) < 3e-7);
    CHECK(k::to_srgb<F>(1).value == 1);
    CHECK(k::to_linear<F>(1).value == 1);
    for (unsigned code = 0; code <= 65535; ++code) {
        REQUIRE(k::unorm_code(k::to_srgb(k::to_linear<F>(code / 65535.0F)), 65535).value == code);
    }
}

TEST_CASE("floats become the nearest half, with ties to even, and saturate") {
    for (unsigned code = 0; code < 0x7BFF; ++code) {
        const auto tie = static_cast<float>((half_value(code) + half_value(code + 1)) / 2);
        REQUIRE(k::half_code<F>(-static_cast<float>(half_value(code))).value == (code | 0x8000U));
        REQUIRE(k::half_code<F>(std::nextafter(tie, 0.0F)).value == code);
        REQUIRE(k::half_code<F>(tie).value == code + code % 2);
        REQUIRE(k::half_code<F>(std::nextafter(tie, 1e9F)).value == code + 1);
    }
    CHECK(k::half_code<F>(70000).value == 0x7BFF);
}
