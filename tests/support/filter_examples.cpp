#include "tests/support/evaluate.h"
#include "tests/support/examples.h"

namespace texkiln::test {

void add_filter_examples(std::vector<Example>& examples) {
    const auto add = [&](std::string_view node, Kind kind, std::string_view value = "n") {
        // Every other one tiles, so that planes are read both ways.
        examples.push_back(
            {preset_of(fmt::format(R"("size": [67, 37], "seed": 12, "tile": {})",
                                   examples.size() % 2 == 0),
                       fmt::format(R"("a": {{"type": "perlin", "frequency": 3}}, "n": {})", node),
                       value),
             kind});
    };
    for (const std::string_view node : {
             R"({"type": "blur", "in": "a", "sigma": 0.04})",
             R"({"type": "directional_blur", "in": "a", "length": 0.2, "angle": 20})",
             R"({"type": "slope_blur", "in": "a", "slope": "a", "steps": 3})",
             R"({"type": "sharpen", "in": "a", "sigma": 0.04})",
             R"({"type": "distance", "in": "a"})",
             R"({"type": "bevel", "in": "a", "width": 0.1})",
             R"({"type": "dilate", "in": "a", "radius": 0.05})",
             R"({"type": "erode", "in": "a", "radius": 0.05})",
             R"({"type": "occlusion", "in": "a", "radius": 0.3})",
             R"({"type": "curvature", "in": "a", "radius": 0.04})",
             R"({"type": "normalize", "in": "a"})",
             R"({"type": "gabor", "frequency": 9, "spread": 40, "count": 1})",
             R"({"type": "preset", "from": "noise", "seed": 2})",
         }) {
        add(node, Kind::smooth);
    }
    add(R"({"type": "blue_noise"})", Kind::hash);
    add(R"({"type": "flood_fill", "in": "a"})", Kind::stepped, "vec4(n, n.local, n.size.x)");
    add(R"({"type": "scatter", "in": "uv.x", "frequency": 4, "rotate_random": 90, "size_random": 0.5})",
        Kind::stepped, "vec2(n, n.random)");
    for (int i = 0; i < 2; ++i) {
        add(R"({"type": "image", "file": ")" TEXKILN_SOURCE_DIR R"(/tests/data/swatch.pgm"})",
            Kind::smooth, "n(p * 1.5 - 0.2)");
    }
}

}  // namespace texkiln::test
