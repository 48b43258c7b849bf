// Presets that between them use every node and function, for tests that compare ways to run them.
#pragma once

#include <string>
#include <vector>

namespace texkiln::test {

/// One kernel: a type of noise in some dimension.
struct NoiseExample {
    std::string inputs;  ///< Its type and, for Worley noise, its feature and metric.
    int dimensions;
    bool continuous;

    /// The node "n", sampled on a plane that holds its first two axes, with `more` inputs.
    std::string node(const std::string& more = "") const;

    /// The node "n", sampled on a plane that crosses all its axes.
    std::string slanted_node(const std::string& more = "") const;
};

std::vector<NoiseExample> noise_examples();

enum class Kind {
    smooth,
    stepped,  ///< Rounding may move a rare texel across an edge.
    hash,     ///< Integer arithmetic, which no back end rounds.
};

struct Example {
    std::string preset;
    Kind kind = Kind::smooth;
};

void add_filter_examples(std::vector<Example>& examples);
void add_pattern_examples(std::vector<Example>& examples);

/// Every kernel, tiled and not, every other node, and every function. All are 67 by 37 texels,
/// which leaves part of a vector and part of a tile over.
std::vector<Example> node_examples();

}  // namespace texkiln::test
