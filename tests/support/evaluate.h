// Evaluates presets in memory, for tests of everything up to the floats.
#pragma once

#include <fmt/format.h>

#include <span>
#include <string>
#include <vector>

#include "core/compile/graph.h"
#include "core/ir/program.h"

namespace texkiln::test {

using Plane = std::vector<float>;

struct Evaluation {
    std::string simd = "auto";
    bool general_path = false;
    int frame = 0;
    int slice = 0;
};

struct Compiled {
    preset::Canvas canvas;
    ir::Program program;  ///< Its results are the channels of all outputs, in order.

    ir::Moment moment(int frame = 0, int slice = 0) const;
    std::vector<Plane> evaluate(const ir::Moment& moment, const Evaluation& how = {}) const;
};

/// Diagnostics call the text "test.json". `size` is as for --size.
Compiled compile_text(const std::string& text, const std::string& size = "");

/// Each channel of each output, row by row.
std::vector<Plane> evaluate(const std::string& preset, const Evaluation& how = {});

/// A preset with these `nodes` and the one output `value`. `settings` are further top-level keys.
std::string preset_of(std::string_view settings, std::string_view nodes,
                      std::string_view value = "n");

/// The parts of an expression at the single texel of an image.
std::vector<float> value_of(std::string_view expression, std::string_view nodes = "");

/// All that would be printed for a preset that does not compile, or nothing if it does.
std::string diagnostics_of(const std::string& preset);

bool same_bits(std::span<const float> a, std::span<const float> b);
double largest_difference(std::span<const float> a, std::span<const float> b);
double mean(std::span<const float> values);
double deviation(std::span<const float> values);
double correlation(std::span<const float> a, std::span<const float> b);

}  // namespace texkiln::test
