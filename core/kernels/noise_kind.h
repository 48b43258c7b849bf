// The settings that choose a noise kernel.
#pragma once

#include <compare>

namespace texkiln::kernels {

constexpr int max_dimensions = 4;

enum class Basis { value, perlin, value_gradient, simplex, worley };
enum class Feature { f1, f2, f2_minus_f1, edge, cell };
enum class Metric { euclidean, manhattan, chebyshev };
enum class Fractal { fbm, turbulence, ridged };

struct NoiseKind {
    Basis basis = Basis::perlin;
    int dimensions = 2;
    Feature feature = Feature::f1;  ///< For Worley noise only, as is the metric.
    Metric metric = Metric::euclidean;

    // NOLINTNEXTLINE(modernize-use-nullptr): Clang 14 takes the implied 0 for a pointer.
    auto operator<=>(const NoiseKind&) const = default;
};

}  // namespace texkiln::kernels
