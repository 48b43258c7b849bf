// Random sites, some in each cell of a grid, and which of them may reach a point.
#pragma once

#include <array>
#include <functional>

#include "core/nodes/axis.h"
#include "core/nodes/context.h"

namespace texkiln::nodes {

/// One of the things that may reach a point.
class Site {
public:
    Site(ir::Builder& builder, ir::Id hash) : builder_(builder), hash_(hash) {}

    /// Uniform in [0, 1). Each call gives the site's next number.
    Scalar draw() {
        constexpr double multiplier = 0xADB4A92DU;
        hash_ = builder_.emit(ir::Op::word_multiply,
                              {hash_, builder_.constant(multiplier, ir::Type::word)});
        return {builder_, builder_.emit(ir::Op::unit, {hash_})};
    }

    Value offset;  ///< Of the point from the site, in units of `p`.
    Value centre;  ///< The site's own `p`, with the same bits for every point that it reaches.

private:
    ir::Builder& builder_;
    ir::Id hash_;
};

struct Sprinkling {
    std::array<double, 3> frequency;
    std::array<double, 3> reach;  ///< Of a site, in units of `p`.
    double jitter;
    int per_cell;
    ir::Id seed;
};

/// Visits each site that may reach the point.
void for_each_site(Context& c, const Point& at, const Sprinkling& how,
                   const std::function<void(Site&)>& visit);

}  // namespace texkiln::nodes
