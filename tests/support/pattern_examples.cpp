// Examples of the patterns, shapes and colour nodes.
#include "tests/support/evaluate.h"
#include "tests/support/examples.h"

namespace texkiln::test {

void add_pattern_examples(std::vector<Example>& examples) {
    constexpr std::string_view size = R"("size": [67, 37], "seed": 12, "origin": [0.013, -0.021])";
    for (const std::string_view pattern : {
             R"("tiles", "round": 0.02, "bevel": 0.02)",
             R"("bricks", "bond": "flemish", "jitter": 0.5)",
             R"("bricks", "bond": "common")",
             R"("bricks", "bond": "basket")",
             R"("herringbone")",
             R"("hexagons")",
             R"("cells", "round": 0.02)",
             R"("checker")",
             R"("stripes", "angle": 25)",
             R"("gradient", "shape": "conical")",
             R"("weave", "style": "satin")",
         }) {
        examples.push_back(
            {preset_of(fmt::format(R"({}, "tile": true)", size),
                       fmt::format(R"("n": {{"type": {}}})", pattern),
                       "vec4(n + n.edge, n.id + n.random, n.centre + n.local * n.size)"),
             Kind::stepped});
    }
    constexpr std::string_view inputs = R"j("a": {"type": "perlin", "frequency": 3},
        "tint": "color(uv.x, uv.y, a)", "slope": {"type": "normal", "in": "a", "height": 0.1}, "n": )j";
    for (
        const std::string_view node : {
            R"({"type": "shape", "kind": "star", "round": 0.01, "bevel": 0.3, "rotate": 10})",
            R"({"type": "shape", "kind": "box", "outline": 0.2, "bevel": 0.2})",
            R"({"type": "polar", "in": "a", "inverse": true})",
            R"({"type": "mirror", "in": "a", "lines": 3})",
            R"({"type": "hsl", "in": "tint", "hue": 40, "saturation": 0.7, "lightness": 0.1})",
            R"({"type": "curves", "in": "a", "points": [[0, 0], [0.4, "uv.x"], [1, 1]]})",
            R"({"type": "ramp", "in": "a", "stops": [[0, "#00f"], [1, "tint"]], "space": "oklab"})",
            R"({"type": "blend", "base": "tint", "layer": "#c84", "mode": "hue"})",
            R"j({"type": "normal_blend", "base": "slope", "layer": "slope(p.yx)"})j",
        }) {
        examples.push_back({preset_of(size, fmt::format("{}{}", inputs, node))});
    }
}

}  // namespace texkiln::test
