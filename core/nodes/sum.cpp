// Repeats a field a counted number of times.
#include <vector>

#include "core/nodes/node.h"

namespace texkiln::nodes {
namespace {

struct Sum {
    static constexpr std::string_view name = "sum";
    static constexpr std::string_view doc =
        "Computes a field `count` times, with `index` counting from 0 in it and in the nodes that "
        "it reads, and combines the terms. It makes integrals, layers and sums of waves.";

    enum class Mode { add, mean, min, max };

    Field in;
    double count = 8;
    Mode mode = Mode::add;

    void describe(Schema& s) {
        s.field("in", in, "One term.");
        s.constant("count", count, {1, 4096, true}, "How many terms there are.");
        s.choice("mode", mode, {"add", "mean", "min", "max"}, "How they combine.");
    }

    Value lower(Context& c, Point at) const {
        at.index = 0;
        Value total = c.sample(in, at);
        for (int i = 1; i < count; ++i) {
            at.index = i;
            const Value term = c.sample(in, at);
            total = mode == Mode::min   ? map(ir::min, total, term)
                    : mode == Mode::max ? map(ir::max, total, term)
                                        : total + term;
        }
        return mode == Mode::mean ? total / Value(count) : total;
    }
};

}  // namespace

std::vector<NodeType> sum_nodes() {
    return {node_type<Sum>()};
}

}  // namespace texkiln::nodes
