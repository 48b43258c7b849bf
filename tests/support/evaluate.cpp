#include "tests/support/evaluate.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

#include "core/compile/lowering.h"
#include "core/cpu/interpreter.h"
#include "core/filters/passes.h"
#include "core/preset/overrides.h"

namespace texkiln::test {
namespace {

double covariance(std::span<const float> a, std::span<const float> b) {
    const double mean_a = mean(a);
    const double mean_b = mean(b);
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += (a[i] - mean_a) * (b[i] - mean_b);
    return sum / static_cast<double>(a.size());
}

}  // namespace

ir::Moment Compiled::moment(int frame, int slice) const {
    return {canvas.seed, canvas.origin, static_cast<float>(frame), static_cast<float>(slice)};
}

std::vector<Plane> Compiled::evaluate(const ir::Moment& moment, const Evaluation& how) const {
    return cpu::Interpreter(program, cpu::simd_named(how.simd),
                            how.general_path ? cpu::Path::general : cpu::Path::fastest)
        .evaluate(filters::Passes(program, cpu::simd_named(how.simd)).with_planes(moment),
                  cpu::indices(0, canvas.size[0]), cpu::indices(0, canvas.size[1]));
}

Compiled compile_text(const std::string& text, const std::string& size) {
    preset::Preset preset =
        preset::read_preset(std::make_shared<const Source>(Source{"test.json", text}));
    preset::Overrides overrides;
    if (!size.empty()) overrides.size.emplace("--size", size);
    apply(overrides, preset);
    const compile::Graph graph = compile::make_graph(preset);
    compile::Lowering lowering(graph);
    std::vector<nodes::Scalar> results;
    for (int i = 0; i < std::ssize(graph.outputs); ++i) {
        std::ranges::copy(lowering.output(i).parts(), std::back_inserter(results));
    }
    return {graph.canvas, lowering.program(results)};
}

std::vector<Plane> evaluate(const std::string& preset, const Evaluation& how) {
    const Compiled compiled = compile_text(preset);
    return compiled.evaluate(compiled.moment(how.frame, how.slice), how);
}

std::string preset_of(std::string_view settings, std::string_view nodes, std::string_view value) {
    return fmt::format(R"({{{}{}"nodes": {{{}}}, "outputs": {{"out": "{}"}}}})", settings,
                       settings.empty() ? "" : ", ", nodes, value);
}

std::vector<float> value_of(std::string_view expression, std::string_view nodes) {
    std::vector<float> parts;
    for (const Plane& plane : evaluate(preset_of(R"("size": 1)", nodes, expression))) {
        parts.push_back(plane[0]);
    }
    return parts;
}

std::string diagnostics_of(const std::string& preset) {
    std::string text;
    try {
        compile_text(preset);
    } catch (const Error& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) text += diagnostic.to_string();
    }
    return text;
}

bool same_bits(std::span<const float> a, std::span<const float> b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size_bytes()) == 0;
}

double largest_difference(std::span<const float> a, std::span<const float> b) {
    constexpr double incomparable = std::numeric_limits<double>::infinity();
    if (a.size() != b.size() || a.empty()) return incomparable;
    double largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        const double difference = std::abs(double{a[i]} - b[i]);
        largest = std::max(largest, std::isnan(difference) ? incomparable : difference);
    }
    return largest;
}

double mean(std::span<const float> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double deviation(std::span<const float> values) {
    return std::sqrt(covariance(values, values));
}

double correlation(std::span<const float> a, std::span<const float> b) {
    return covariance(a, b) / (deviation(a) * deviation(b));
}

}  // namespace texkiln::test
