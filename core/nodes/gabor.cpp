// Noise made of patches of waves.
#include <numbers>
#include <vector>

#include "core/nodes/geometry.h"
#include "core/nodes/node.h"
#include "core/nodes/sites.h"

namespace texkiln::nodes {
namespace {

using ir::Op;

struct Gabor {
    static constexpr std::string_view name = "gabor";
    static constexpr std::string_view doc =
        "Gabor noise (Lagae and others, 2009): patches of parallel waves, blended. It makes grain, "
        "ripples and brush marks of one wavelength, in a direction that may vary.";

    double frequency = 32;
    double patch = 3;
    Field angle = 0;
    Field spread = 0;
    double count = 2;
    double seed = 0;
    bool is_signed = false;

    void describe(Schema& s) {
        s.constant("frequency", frequency, {1e-3, 1e5}, "Waves per unit of `p`.");
        s.constant("patch", patch, {0.25, 64},
                   "A patch's radius, in waves. More gives longer, purer ones.");
        s.field("angle", angle,
                "The way across the waves, in degrees clockwise, at a patch's centre.");
        s.field("spread", spread,
                "The most that a patch turns further either way; 90 is any turn.");
        s.constant("count", count, {1, 16, true},
                   "Patches to a square of that radius. More hides them.");
        s.constant("seed", seed, preset::seed_range,
                   "Tells this node from others with the same inputs.");
        s.flag("signed", is_signed, "Gives [-1, 1] instead of [0, 1].");
    }

    Value lower(Context& c, const Point& at) const {
        Sprinkling how = {.jitter = 1,
                          .per_cell = static_cast<int>(count),
                          .seed = c.seed_for(name, static_cast<std::uint32_t>(seed))};
        for (int axis = 0; axis < at.p.size(); ++axis) {
            how.frequency[axis] = fitted(frequency / patch, axis, c.canvas());
            how.reach[axis] = 1 / how.frequency[axis];
        }
        const Value per_radius =
            Value::generate(at.p.size(), [&](int i) { return how.frequency[i]; });

        Scalar waves = 0;
        Scalar weights = 0.05;  // Where no patch reaches, the result fades to the middle.
        for_each_site(c, at, how, [&](Site& site) {
            const Point centre = c.moved(at, site.centre);
            const Scalar turn = c.sample_float(angle, centre) +
                                times(site.draw() * 2 - 1, c.sample_float(spread, centre));
            const Scalar phase = turned(site.offset, -turn)[0] * frequency + site.draw();
            const Value scaled = site.offset * per_radius;
            const Scalar weight = pow(max(1 - dot(scaled, scaled), 0), 3);
            waves = waves + weight * emit(Op::sin, {phase * (2 * std::numbers::pi)});
            weights = weights + weight;
        });
        // The clamp changes nothing, but shows the range to those who read a filter by it.
        const Scalar noise = emit(Op::clamp, {waves / weights, -1, 1});
        return is_signed ? noise : noise * 0.5 + 0.5;
    }
};

}  // namespace

std::vector<NodeType> gabor_nodes() {
    return {node_type<Gabor>()};
}

}  // namespace texkiln::nodes
