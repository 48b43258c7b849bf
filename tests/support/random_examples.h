// Presets made by chance from the catalogue, for tests of what must hold for every graph.
#pragma once

#include <string>

namespace texkiln::test {

struct RandomGraph {
    std::string preset;  ///< 67 by 37 texels. Its one output is a vec3 in [0, 1].

    /// The same picture, written so that the compiler can fold, share and hoist next to nothing:
    /// each use of a field has a zero of its own added, which seems to vary from texel to texel.
    std::string unoptimised;
};

/// So many seeds, from 0, give each type of node a turn as the last in a graph.
int seeds_for_every_node();

/// The same on every machine.
RandomGraph random_graph(int seed);

}  // namespace texkiln::test
