// A linear congruential generator, which jumps straight to any texel.
#include <vector>

#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

using ir::Id;
using ir::Op;

/// The map state -> multiplier * state + increment.
struct Stride {
    Id multiplier;
    Id increment;

    Id after(ir::Builder& b, Id state) const {
        return b.emit(Op::word_add, {b.emit(Op::word_multiply, {multiplier, state}), increment});
    }

    /// This map applied `count` times. The multiplier's power is (multiplier - 1) * sum + 1.
    Stride times(ir::Builder& b, const Scalar& count) const {
        const Id sum = b.emit(Op::geometric_sum, {multiplier, count.id(b)});
        const Stride to_power = {
            b.emit(Op::word_add, {multiplier, b.constant(0xFFFFFFFFU, ir::Type::word)}),
            b.constant(1, ir::Type::word)};
        return {to_power.after(b, sum), b.emit(Op::word_multiply, {increment, sum})};
    }
};

struct Lcg {
    static constexpr std::string_view name = "lcg";
    static constexpr std::string_view doc =
        "Steps state = multiplier * state + increment, modulo 2^32, once before each texel: along "
        "rows, and on through slices and frames. The result is the state's bytes 2, 1, 0 and 3 "
        "over 255, as a vec4. Its low bytes repeat soon, and the seed plays no part; prefer "
        "`white`.";

    double multiplier = 1103515245;
    double increment = 1;
    double start = 12345;

    void describe(Schema& s) {
        s.constant("multiplier", multiplier, preset::seed_range, "Multiplies the state.");
        s.constant("increment", increment, preset::seed_range, "Is added to it.");
        s.constant("start", start, preset::seed_range, "The state before the first texel.");
    }

    Value lower(Context& c, const Point& at) const {
        ir::Builder& b = c.builder();
        const auto word = [&](double value) { return b.constant(value, ir::Type::word); };
        const preset::Canvas& canvas = c.canvas();
        std::vector<Stride> strides = {{word(multiplier), word(increment)}};
        for (const int length : canvas.size) strides.push_back(strides.back().times(b, length));

        // What varies least comes first, so that only the last step is taken for each texel.
        Id state = strides[0].after(b, word(start));
        state = strides[3].times(b, c.whole_frame()).after(b, state);
        for (int axis = canvas.dimensions - 1; axis >= 0; --axis) {
            state = strides[axis].times(b, mod(at.pixel[axis], canvas.size[axis])).after(b, state);
        }
        constexpr std::array<double, 4> to_top = {0x1p8, 0x1p16, 0x1p24, 1};
        return Value::generate(4, [&](int i) {
            return Scalar(b, b.emit(Op::top_byte, {state, word(to_top[i])}));
        });
    }
};

}  // namespace

std::vector<NodeType> lcg_nodes() {
    return {node_type<Lcg>()};
}

}  // namespace texkiln::nodes
