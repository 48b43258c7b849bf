// Each kernel against its textbook formula, in double precision and by brute force. Only the
// placement of the lattice and the hash of a lattice point are shared with the product.
#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <numeric>

#include "core/ir/host.h"
#include "core/ir/octaves.h"
#include "core/kernels/gradient.h"
#include "core/kernels/scalar_lanes.h"
#include "tests/support/evaluate.h"
#include "tests/support/examples.h"

using namespace texkiln;
using namespace texkiln::test;
using kernels::Basis;
using kernels::Feature;
using kernels::Metric;
using Lanes = kernels::scalar::Lanes;

namespace {

template <int N>
class Reference {
public:
    using Vector = std::array<double, N>;

    Reference(const kernels::NoiseKind& kind, const kernels::PlacedOctave& placed) : kind_(kind) {
        for (int i = 0; i < N; ++i) {
            octave_.axes[i] = {placed.axes[i].frequency, placed.axes[i].shift, 0, 0, 0,
                               placed.axes[i].key};
        }
    }

    /// The raw value at a position.
    double at(const std::array<float, 4>& position) const {
        Vector x;
        for (int i = 0; i < N; ++i) x[i] = octave_.to_cells(i, position[i]).value;
        if (kind_.basis == Basis::worley) return worley(x);
        return kind_.basis == Basis::simplex ? simplex(x) : lattice(x);
    }

private:
    static Vector minus(Vector a, const Vector& b) {
        for (int i = 0; i < N; ++i) a[i] -= b[i];
        return a;
    }

    static double dot(const Vector& a, const Vector& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    }

    /// Visits the whole points from `low` to `high` steps away from the cell of `x`, on each axis.
    static void around(const Vector& x, int low, int high,
                       const std::function<void(Vector)>& visit) {
        const int side = high - low + 1;
        for (int n = 0; n < std::lround(std::pow(side, N)); ++n) {
            Vector point;
            for (int i = 0, rest = n; i < N; ++i, rest /= side)
                point[i] = std::floor(x[i]) + low + rest % side;
            visit(point);
        }
    }

    Lanes::U hash(const Vector& index, int variant = 0) const {
        Lanes::U key = 0U;
        for (int i = 0; i < N; ++i) key = key ^ octave_.key(i, static_cast<float>(index[i]));
        return kernels::point_hash(key, variant);
    }

    double level(const Vector& index, int variant) const {
        return static_cast<std::int32_t>(hash(index, variant).value);
    }

    double ramp(const Vector& index, const Vector& offset) const {
        Vector slope;
        std::ranges::transform(kernels::gradient<Lanes, N>(hash(index)), slope.begin(),
                               &Lanes::F::value);
        if (N > 1) REQUIRE(dot(slope, slope) == doctest::Approx(0.625 * N));
        return dot(slope, offset);
    }

    double lattice(const Vector& x) const {
        double sum = 0;
        around(x, 0, 1, [&](const Vector& corner) {
            const Vector offset = minus(x, corner);
            double weight = 1;
            for (const double d : offset) {
                const double t = 1 - std::abs(d);
                weight *= 6 * std::pow(t, 5) - 15 * std::pow(t, 4) + 10 * std::pow(t, 3);
            }
            if (kind_.basis == Basis::value) sum += weight * level(corner, 0);
            if (kind_.basis != Basis::value) sum += weight * ramp(corner, offset);
            if (kind_.basis == Basis::value_gradient) sum += weight * level(corner, 1) * 0x1p-32;
        });
        return sum;
    }

    /// Sums the bumps of all points nearby, so it also shows that no bump is cut off.
    double simplex(const Vector& x) const {
        const double radius_squared = std::array{1.0, 0.75, 0.5, 9.0 / 19}[N - 1];
        Vector skewed = x;
        for (double& part : skewed)
            part += N > 2 ? std::accumulate(x.begin(), x.end(), 0.0) / 3 : 0;
        double sum = 0;
        around(skewed, -1, 2, [&](Vector index) {
            Vector offset = minus(x, index);
            if constexpr (N == 2) {
                offset = {offset[0] + std::abs(std::fmod(index[1], 2)) / 2,
                          offset[1] * std::sqrt(0.75)};
            } else if constexpr (N > 2) {
                const double total = std::accumulate(index.begin(), index.end(), 0.0);
                for (double& part : offset) part += total / (N + 3);
            }
            const double room = radius_squared - dot(offset, offset);
            if (room > 0) sum += std::pow(room, 3) * ramp(index, offset);
        });
        return sum;
    }

    double worley(const Vector& x) const {
        struct Site {
            double distance;
            Vector offset;
            Vector cell;
        };
        std::vector<Site> sites;
        around(x, -3, 3, [&](const Vector& cell) {
            Site site = {0, minus(cell, x), cell};
            for (int i = 0; i < N; ++i) {
                const double d = site.offset[i] += 0.5 + level(cell, i) * 0x0.fffcp-32;
                site.distance = kind_.metric == Metric::euclidean ? std::hypot(site.distance, d)
                                : kind_.metric == Metric::manhattan
                                    ? site.distance + std::abs(d)
                                    : std::max(site.distance, std::abs(d));
            }
            sites.push_back(site);
        });
        std::ranges::partial_sort(sites, sites.begin() + 2, {}, &Site::distance);
        if (kind_.feature == Feature::f1) return sites[0].distance;
        if (kind_.feature == Feature::f2) return sites[1].distance;
        if (kind_.feature == Feature::f2_minus_f1) return sites[1].distance - sites[0].distance;
        if (kind_.feature == Feature::cell) return hash(sites[0].cell, 4).value * 0x1p-32;

        double edge = INFINITY;
        for (const Site& other : std::span(sites).subspan(1)) {
            const Vector apart = minus(other.offset, sites[0].offset);
            edge = std::min(edge, (dot(other.offset, apart) + dot(sites[0].offset, apart)) / 2 /
                                      std::sqrt(dot(apart, apart)));
        }
        return edge;
    }

    kernels::NoiseKind kind_;
    kernels::Octave<Lanes, N> octave_ = {};
};

template <int N>
void check_formula(const NoiseExample& example) {
    const std::string nodes = fmt::format(
        R"j("q": "vec4(random(pixel, 0), random(pixel, 1), random(pixel, 2), random(pixel, 3)) * 2 - 1",
           "n": {{{}, "at": "q.{}", "frequency": 4}})j",
        example.inputs, std::string_view("xyzw", N));
    const std::string size = fmt::format(R"("size": {})", std::array{60, 120, 45, 24}[N - 1]);
    const std::vector<Plane> q = evaluate(preset_of(size, nodes, "q"));
    const Plane actual = evaluate(preset_of(size, nodes))[0];

    const Compiled compiled = compile_text(preset_of(size, nodes));
    const ir::Instruction& noise = compiled.program.code[compiled.program.results[0]];
    const kernels::OctaveTable table =
        place_octaves(compiled.program, noise, uniform_values(compiled.program, compiled.moment()));
    const Reference<N> reference(compiled.program.noise_of(noise).kind, table.octaves[0]);
    Plane expected;
    for (std::size_t i = 0; i < actual.size(); ++i) {
        const double raw = reference.at({q[0][i], q[1][i], q[2][i], q[3][i]});
        expected.push_back(
            static_cast<float>(table.summation.start + raw * table.octaves[0].weight));
    }
    CHECK(largest_difference(actual, expected) < 2e-5);
}

}  // namespace

TEST_CASE("every kernel equals its formula, and Worley noise a wide brute-force search") {
    constexpr std::array checks = {check_formula<1>, check_formula<2>, check_formula<3>,
                                   check_formula<4>};
    for (const NoiseExample& example : noise_examples()) {
        CAPTURE(example.node());
        checks[example.dimensions - 1](example);
    }
}
