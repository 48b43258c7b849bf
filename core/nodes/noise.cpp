// The noise nodes.
#include <fmt/format.h>

#include <cmath>
#include <utility>
#include <vector>

#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

using kernels::Basis;
using kernels::Feature;
using kernels::Fractal;
using kernels::Metric;

constexpr std::string_view seed_doc = "Tells this node from others with the same inputs.";

/// The inputs that all lattice noises share.
struct Fractals {
    PerAxis frequency = {{8}};
    double octaves = 1;
    double lacunarity = 2;
    Field gain = 0.5;
    Fractal fractal = Fractal::fbm;
    double seed = 0;
    bool is_signed = false;
    Field at;
    PerAxis period;
    double evolve = 0;

    void describe(Schema& s) {
        s.constant("frequency", frequency, {0, 1e6}, "Cells per unit of position.");
        s.constant("octaves", octaves, {1, 32, true}, "Layers of ever finer noise.");
        s.constant("lacunarity", lacunarity, {1, 8}, "Each octave's frequency over the last's.");
        s.field("gain", gain, {0, 4}, "Each octave's amplitude over the last's.");
        s.choice("fractal", fractal, {"fbm", "turbulence", "ridged"},
                 "What is summed of each octave n in [-1, 1]: n, abs(n) or (1 - abs(n))^2.");
        s.constant("seed", seed, preset::seed_range, seed_doc);
        s.flag("signed", is_signed, "Gives [-1, 1] instead of [0, 1].");
        s.optional_field("at", at, "p", "Where to sample. Its type sets the dimension, 1 to 4.");
        s.constant("period", period, {0, 1e9},
                   "The length after which each axis of `at` repeats; 0 is never.",
                   "extent if the preset tiles, else 0");
        s.constant("evolve", evolve, {-1e6, 1e6},
                   "Cells travelled along one more axis during the animation.");
    }

protected:
    Value lower_as(std::string_view type, kernels::NoiseKind kind, const Scalar& jitter, Context& c,
                   const Point& point) const {
        const Value position = at.expression ? c.sample(at, point).data() : point.p;
        std::vector<Scalar> axes(position.parts().begin(), position.parts().end());
        if (evolve != 0) axes.push_back(evolve < 0 ? -c.time() : c.time());
        if (std::ssize(axes) > kernels::max_dimensions) {
            throw Error(at.span, "'evolve' needs one more axis, and this noise has four already");
        }
        kind.dimensions = static_cast<int>(axes.size());

        ir::Builder& b = c.builder();
        std::vector<ir::Id> operands = {c.seed_for(type, static_cast<std::uint32_t>(seed)),
                                        jitter.id(b)};
        for (const Scalar& axis : axes)
            operands.insert(operands.end(), {axis.offset(b), axis.base(b)});
        return sum_octaves(b, settings(kind, position.size(), c.canvas()), operands,
                           c.sample_float(gain, point));
    }

private:
    ir::Noise settings(const kernels::NoiseKind& kind, int spatial_axes,
                       const preset::Canvas& canvas) const {
        frequency.check(spatial_axes, "frequency");
        period.check(spatial_axes, "period");
        ir::Noise noise = {.kind = kind,
                           .fractal = fractal,
                           .is_signed = is_signed,
                           .octaves = static_cast<int>(octaves),
                           .lacunarity = lacunarity};
        for (int axis = 0; axis < spatial_axes; ++axis) {
            const bool tiles = canvas.tile && axis < canvas.dimensions;
            noise.frequency[axis] = frequency[axis];
            noise.period[axis] = !period.values.empty() ? period[axis]
                                 : tiles                ? canvas.extent(axis)
                                                        : 0;
        }
        if (evolve != 0) {
            noise.frequency[spatial_axes] = std::abs(evolve);
            noise.period[spatial_axes] = canvas.loop ? 1 : 0;
        }
        return noise;
    }

    static Scalar sum_octaves(ir::Builder& b, ir::Noise noise, std::span<const ir::Id> operands,
                              const Scalar& gain) {
        if (const std::optional<double> fixed = gain.known()) {
            noise.gain = *fixed;
            return {b, b.noise(noise, operands)};
        }
        // The host cannot weigh by a gain that varies, so each octave is a noise of its own.
        const int count = std::exchange(noise.octaves, 1);
        Scalar sum = 0;
        Scalar total = 0;
        Scalar amplitude = 1;
        for (noise.first_octave = 0; noise.first_octave < count; ++noise.first_octave) {
            sum = sum + amplitude * Scalar(b, b.noise(noise, operands));
            total = total + amplitude;
            amplitude = amplitude * emit(ir::Op::clamp, {gain, 0, 4});
        }
        return sum / total;
    }
};

template <class Definition, Basis Kind>
struct PlainNoise : Fractals {
    Value lower(Context& c, const Point& point) const {
        return lower_as(Definition::name, {.basis = Kind}, 0, c, point);
    }
};

struct ValueNoise : PlainNoise<ValueNoise, Basis::value> {
    static constexpr std::string_view name = "value";
    static constexpr std::string_view doc =
        "Value noise: random levels on a square lattice, smoothly joined. Soft and a little "
        "blocky.";
};

struct Perlin : PlainNoise<Perlin, Basis::perlin> {
    static constexpr std::string_view name = "perlin";
    static constexpr std::string_view doc =
        "Gradient noise: random slopes on a square lattice. The usual choice.";
};

struct ValueGradient : PlainNoise<ValueGradient, Basis::value_gradient> {
    static constexpr std::string_view name = "value_gradient";
    static constexpr std::string_view doc =
        "A random level and a random slope at each lattice point. Less even than `perlin`.";
};

struct Simplex : PlainNoise<Simplex, Basis::simplex> {
    static constexpr std::string_view name = "simplex";
    static constexpr std::string_view doc =
        "Gradient noise on a triangular lattice, which hides the axes better. Where it repeats, "
        "rows come in twos in 2D, and cells in threes in 3D and 4D.";
};

struct Worley : Fractals {
    static constexpr std::string_view name = "worley";
    static constexpr std::string_view doc =
        "Cellular noise: distances to random sites, one in each lattice cell. Each distance is "
        "divided by the greatest it can be, in cells. For `f1` in N dimensions that is sqrt(N), N "
        "and 1 by the three metrics. For `f2` and `f2-f1` it is the same but at least 1.5 "
        "(Euclidean 2D: 1.581). For `edge` it is 1.";

    Feature feature = Feature::f1;
    Metric metric = Metric::euclidean;
    Field jitter = 1;

    void describe(Schema& s) {
        s.choice("feature", feature, {"f1", "f2", "f2-f1", "edge", "cell"},
                 "The distance to the nearest site, to the second nearest, their difference, the "
                 "distance to the border of the nearest site's region, or a random value for it.");
        s.choice("metric", metric, {"euclidean", "manhattan", "chebyshev"},
                 "How distance is measured. `edge` is Euclidean only.");
        s.field("jitter", jitter, {0, 1}, "How far sites stray from the centres of their cells.");
        Fractals::describe(s);
    }

    Value lower(Context& c, const Point& point) const {
        if (feature == Feature::edge && metric != Metric::euclidean) {
            throw Error("the feature 'edge' needs the Euclidean metric",
                        "'f2-f1' outlines the regions in any metric");
        }
        return lower_as(name, {.basis = Basis::worley, .feature = feature, .metric = metric},
                        saturate(c.sample_float(jitter, point)), c, point);
    }
};

struct White {
    static constexpr std::string_view name = "white";
    static constexpr std::string_view doc =
        "An independent uniform value in [0, 1) for each texel and frame.";

    double seed = 0;

    void describe(Schema& s) { s.constant("seed", seed, preset::seed_range, seed_doc); }

    Value lower(Context& c, const Point& at) const {
        return c.random_texel(c.seed_for(name, static_cast<std::uint32_t>(seed)), at);
    }
};

}  // namespace

std::vector<NodeType> noise_nodes() {
    return {node_type<ValueNoise>(), node_type<Perlin>(), node_type<ValueGradient>(),
            node_type<Simplex>(),    node_type<Worley>(), node_type<White>()};
}

}  // namespace texkiln::nodes
