#include "tests/support/examples.h"

#include <array>
#include <map>

#include "core/nodes/functions.h"
#include "tests/support/evaluate.h"

namespace texkiln::test {
namespace {

constexpr std::string_view size = R"("size": [67, 37], "seed": 12, "origin": [3.25, -1.5])";

std::string noise_node(const std::string& inputs, std::string_view at, const std::string& more) {
    return fmt::format(R"("n": {{{}, "at": "{}"{}{}}})", inputs, at, more.empty() ? "" : ", ",
                       more);
}

void add_noises(std::vector<Example>& examples) {
    constexpr std::array fractals = {"fbm", "turbulence", "ridged"};
    for (const NoiseExample& noise : noise_examples()) {
        for (const bool tile : {false, true}) {
            const std::string more = fmt::format(R"("frequency": 5, "octaves": 2, "fractal": "{}")",
                                                 fractals[examples.size() % fractals.size()]);
            examples.push_back(
                {preset_of(fmt::format(R"({}, "tile": {})", size, tile), noise.node(more)),
                 noise.continuous ? Kind::smooth : Kind::stepped});
        }
    }
}

void add_functions(std::vector<Example>& examples) {
    constexpr std::array arguments = {"vec3(uv, uv.x * uv.y) * 0.9 + 0.05",
                                      "vec3(uv.yx, 0.7) + 0.25", "vec3(1.5 + uv.x)"};
    const std::map<std::string_view, std::pair<std::string, Kind>> special = {
        {"float", {"uv", Kind::smooth}},
        {"vec2", {"uv.x * uv.y", Kind::smooth}},
        {"vec4", {"uv, p", Kind::smooth}},
        {"mod", {"p * 9, uv.yx + 0.25", Kind::stepped}},
        {"pack16", {"pixel.x * 900 + pixel.y", Kind::smooth}},
        {"snoise", {"vec3(uv, uv.x * uv.y) * 9 - 4", Kind::smooth}},
        {"random", {"uv, frame", Kind::hash}},
        {"sin_hash", {"uv, frame + 1000.5", Kind::hash}},
        {"gelfond_hash", {"uv", Kind::hash}},
    };
    for (const nodes::Function& function : nodes::functions()) {
        const std::string usual =
            fmt::to_string(fmt::join(std::span(arguments).first(function.fewest), ", "));
        const auto [given, kind] = special.contains(function.name) ? special.at(function.name)
                                                                   : std::pair(usual, Kind::smooth);
        examples.push_back(
            {preset_of(size, "", fmt::format("{}({})", function.name, given)), kind});
    }
    examples.push_back(
        {preset_of(size, "", "uv.x < uv.y && !(pixel.x == 3) || uv.y >= 0.9 ? -uv : uv / p")});
}

void add_nodes(std::vector<Example>& examples) {
    examples.push_back({preset_of(size, R"("n": {"type": "white", "seed": 3})"), Kind::hash});
    examples.push_back({preset_of(size, R"("n": {"type": "lcg"})"), Kind::hash});
    constexpr std::string_view inputs =
        R"("a": {"type": "perlin", "frequency": 3}, "b": {"type": "value", "frequency": 2}, "n": )";
    for (
        const std::string_view node : {
            R"({"type": "perlin", "octaves": 3, "gain": "b", "evolve": 2})",
            R"({"type": "worley", "jitter": "b"})",
            R"({"type": "table", "values": ["#f00", "#0f0", "#26f"], "in": "a * 9", "wrap": true})",
            R"({"type": "plane_waves", "a": [3, 0], "b": [-5, 2], "profile": [0, 1, 0.4]})",
            R"({"type": "distribution", "in": "a", "scale": 0.4})",
            R"({"type": "distribution", "in": "a", "scale": 0.4, "shape": "normal"})",
            R"({"type": "distribution", "in": "a", "shape": "sine", "method": "table"})",
            R"({"type": "distribution", "in": "a", "scale": 0.4, "method": "curve"})",
            R"({"type": "ramp", "in": "a", "stops": [[0.2, "#f00"], [0.5, "#0f08"], [0.8, "b"]]})",
            R"({"type": "levels", "in": "a", "in_low": 0.05, "gamma": 1.4, "out_high": "b"})",
            R"({"type": "blend", "base": "a", "layer": "b", "mode": "soft_light", "mask": "uv.x"})",
            R"({"type": "transform", "in": "a", "rotate": 30, "scale": [2, 0.7], "offset": 0.1})",
            R"({"type": "warp", "in": "a", "by": "b", "angle": 40})",
            R"({"type": "normal", "in": "a", "height": 0.05})",
            R"j({"type": "sum", "in": "a(p * index)", "count": 3, "mode": "mean"})j",
        }) {
        examples.push_back({preset_of(size, fmt::format("{}{}", inputs, node))});
    }
}

}  // namespace

std::string NoiseExample::node(const std::string& more) const {
    constexpr std::array positions = {"p.x", "p", "vec3(p, 0.3)", "vec4(p, 0.3, 0.7)"};
    return noise_node(inputs, positions[dimensions - 1], more);
}

std::string NoiseExample::slanted_node(const std::string& more) const {
    constexpr std::array positions = {"p.x + 1.37 * p.y", "p", "vec3(p, 0.61 * p.x + 0.83 * p.y)",
                                      "vec4(p, 0.61 * p.x + 0.83 * p.y, 0.74 * p.x - 0.57 * p.y)"};
    return noise_node(inputs, positions[dimensions - 1], more);
}

std::vector<NoiseExample> noise_examples() {
    std::vector<NoiseExample> examples;
    for (int dimensions = 1; dimensions <= 4; ++dimensions) {
        for (const char* type : {"value", "perlin", "value_gradient", "simplex"}) {
            examples.push_back({fmt::format(R"("type": "{}")", type), dimensions, true});
        }
        for (const std::string_view feature : {"f1", "f2", "f2-f1", "edge", "cell"}) {
            for (const std::string_view metric : {"euclidean", "manhattan", "chebyshev"}) {
                if (metric != "euclidean" && (feature == "edge" || dimensions == 1)) continue;
                examples.push_back(
                    {fmt::format(R"("type": "worley", "feature": "{}", "metric": "{}")", feature,
                                 metric),
                     dimensions, feature != "cell"});
            }
        }
    }
    return examples;
}

std::vector<Example> node_examples() {
    std::vector<Example> examples;
    add_noises(examples);
    add_functions(examples);
    add_nodes(examples);
    add_pattern_examples(examples);
    add_filter_examples(examples);
    return examples;
}

}  // namespace texkiln::test
