#include "core/analyze/preview.h"

#include <fmt/format.h>
#include <tbb/blocked_range2d.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <functional>

#include "core/analyze/preview_material.h"
#include "core/base/divide_up.h"
#include "core/kernels/maths.h"
#include "core/kernels/scalar_lanes.h"

namespace texkiln::analyze {
namespace {

using image::Drawing;
using kernels::scalar::Float;

constexpr int margin = 10;
constexpr int label_height = 16;
constexpr int small_panels_in_a_row = 6;

/// A picture as a function from (0 to 1, 0 to 1 downwards) to linear light.
using Painter = std::function<Vec3(float, float)>;

struct Panel {
    std::string label;
    Painter paint;
    int detail;        ///< How many samples across it would catch everything.
    float aspect = 1;  ///< Its width over its height.
    bool large = false;
    int copies = 1;  ///< Along each side.
};

/// A curve over [0, 1], at enough steps that the darkest 8-bit codes have many each.
class Curve {
public:
    explicit Curve(Float (*formula)(Float)) {
        for (int i = 0; i <= steps; ++i) values_[i] = formula(static_cast<float>(i) / steps).value;
    }

    float operator()(float x) const {
        return values_[std::lrint(std::min(std::max(0.0F, x), 1.0F) * steps)];
    }

private:
    static constexpr int steps = 255 * 256;
    std::vector<float> values_ = std::vector<float>(steps + 1);
};

const Curve& to_light() {
    static const Curve curve([](Float code) { return kernels::to_linear(code); });
    return curve;
}

const Curve& to_byte() {
    static const Curve curve(
        [](Float light) { return floor(kernels::to_srgb(light) * 255.0F + 0.5F); });
    return curve;
}

/// Averages as many samples in each pixel as the panel's detail asks for.
void draw(const Panel& panel, int left, int top, int room, Drawing& drawing) {
    const int side = room / panel.copies;
    const auto fitted = [&](float share) {
        return std::max(static_cast<int>(std::lround(side * std::min(share, 1.0F))), 1);
    };
    const int width = fitted(panel.aspect);
    const int height = fitted(1 / panel.aspect);
    const int samples = std::clamp(divide_up(panel.detail, side), 1, 8);
    const auto position = [&](int pixel, int sample, int size) {
        return static_cast<float>((pixel + (sample + 0.5) / samples) / size);
    };
    const auto encoded = [&byte = to_byte()](float light) {
        return static_cast<std::uint8_t>(byte(light));
    };
    const auto draw_pixel = [&](int x, int y) {
        Vec3 sum;
        for (int row = 0; row < samples; ++row) {
            const float v = position(y, row, height);
            for (int i = 0; i < samples; ++i) sum = sum + panel.paint(position(x, i, width), v);
        }
        const Vec3 mean = 1.0F / static_cast<float>(samples * samples) * sum;
        const Drawing::Rgb color = {encoded(mean.x), encoded(mean.y), encoded(mean.z)};
        for (int i = 0; i < panel.copies * panel.copies; ++i) {
            drawing.fill(left + x + i % panel.copies * width, top + y + i / panel.copies * height,
                         1, 1, color);
        }
    };
    // In small squares, since a row of the sphere slants through more of each map than a cache
    // holds.
    using Square = tbb::blocked_range2d<int>;
    const auto draw_square = [&](const Square& square) {
        for (int y = square.rows().begin(); y < square.rows().end(); ++y) {
            for (int x = square.cols().begin(); x < square.cols().end(); ++x) draw_pixel(x, y);
        }
    };
    tbb::parallel_for(Square(0, height, 32, 0, width, 32), draw_square, tbb::simple_partitioner());
}

/// The values that are drawn as black and as white: 0 and 1, unless data goes beyond them.
std::array<float, 2> shown_range(const Map& map) {
    std::array<float, 2> range = {0, 1};
    if (map.color) return range;
    for (const float value : map.values)
        range = {std::min(range[0], value), std::max(range[1], value)};
    return range;
}

Map::Texel nearest(const Map& map, float u, float v) {
    const auto index = [](float position, int size) {
        return std::min(static_cast<int>(position * static_cast<float>(size)), size - 1);
    };
    return map.at(index(u, map.width), index(v, map.height));
}

/// As an image viewer would show it, over a checker where it is transparent. A `channel` other
/// than -1 is shown alone, in grey.
Painter picture_of(const Map& map, int channel) {
    return [&map, channel, range = shown_range(map), &decoded = to_light()](float u, float v) {
        const Map::Texel texel = nearest(map, u, v);
        const auto light = [&](int c) {
            const float value = std::clamp((texel[c] - range[0]) / (range[1] - range[0]), 0.F, 1.F);
            return map.color ? value : decoded(value);
        };
        if (channel >= 0 || map.channels == 1) return Vec3::all(light(std::max(channel, 0)));
        const bool odd = (static_cast<int>(u * 16) + static_cast<int>(v * 16)) % 2 != 0;
        return mix(Vec3::all(odd ? 0.06F : 0.03F), {light(0), light(1), light(2)},
                   map.color ? light(3) : 1);
    };
}

/// A map one texel thick, as a curve for each channel above the strip itself.
Painter graph_of(const Map& map) {
    return [&map, strip = picture_of(map, -1), range = shown_range(map)](float u, float v) {
        constexpr float plot_height = 0.85F;
        constexpr float pen = 0.003F;
        if (v > plot_height + 0.03F) return strip(u, u);
        const auto level = [&](float along, int c) {
            const float x = std::clamp(along, 0.0F, 1.0F);
            return (range[1] - nearest(map, x, x)[c]) / (range[1] - range[0]) * plot_height + pen;
        };
        constexpr std::array<Vec3, 4> inks = {
            {{1, 0.1F, 0.1F}, {0.1F, 0.8F, 0.1F}, {0.1F, 0.3F, 1}, {0.4F, 0.4F, 0.4F}}};
        Vec3 ink;
        for (int c = 0; c < map.channels; ++c) {
            const auto [top, bottom] = std::minmax({level(u - pen, c), level(u + pen, c)});
            if (v < top - pen || v > bottom + pen) continue;
            ink = ink + (map.channels == 1 ? Vec3::all(1) : inks[c]);
        }
        return ink;
    };
}

bool is_strip(const Map& map) {
    return std::min(map.width, map.height) == 1 && std::max(map.width, map.height) > 1;
}

void add_panels(const Map& map, float aspect, std::vector<Panel>& panels) {
    const auto [low, high] = shown_range(map);
    std::string note = map.layer.empty() ? "" : ", " + map.layer;
    if (low < -0.001F || high > 1.001F) note += fmt::format(", {:.4g} to {:.4g}", low, high);
    const int detail = std::max(map.width, map.height);
    if (is_strip(map)) {
        panels.push_back({map.output + note, graph_of(map), 1500});
    } else if (map.channels < 4 || map.color) {
        panels.push_back({map.output + note, picture_of(map, -1), detail, aspect});
    } else {
        // The fourth channel of data is no opacity, so each is shown alone.
        for (int c = 0; c < 4; ++c) {
            panels.push_back({fmt::format("{}.{}{}", map.output, "rgba"[c], note),
                              picture_of(map, c), detail, aspect});
        }
    }
}

Panel repeated(const Panel& once) {
    return {once.label + ", 2x2", once.paint, once.detail, once.aspect, true, 2};
}

/// Texels across a map, or rays across the sphere, that a panel of this side can do justice to.
int detail_for(int side) {
    return std::max(2 * side, std::min(4 * side, 1024));
}

Panel sphere_of(const Material& material, int side) {
    const auto paint = [&](float u, float v) { return material.on_sphere(2 * u - 1, 1 - 2 * v); };
    return {"sphere", paint, detail_for(side), 1, true};
}

/// Large panels come first, and small ones fill rows beneath them.
Drawing lay_out(const std::vector<Panel>& panels, int side) {
    const int width = 2 * side + 3 * margin;
    const int small = (width - margin) / small_panels_in_a_row - margin;
    std::vector<std::array<int, 3>> places;
    int x = margin;
    int y = 0;
    int right = 0;
    int bottom = 0;
    for (const Panel& panel : panels) {
        const int size = panel.large ? side : small;
        if (x + size > width - margin) {
            x = margin;
            y = bottom;
        }
        places.push_back({x, y + label_height, size});
        const auto height = static_cast<int>(std::ceil(size / std::max(panel.aspect, 1.0F)));
        bottom = std::max(bottom, y + label_height + height + margin);
        x += size + margin;
        right = std::max(right, x);
    }
    Drawing drawing(right, bottom, Drawing::grey(0.12));
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const auto [left, top, size] = places[i];
        drawing.text(left, top - label_height + 5, panels[i].label, size);
        draw(panels[i], left, top, size, drawing);
    }
    return drawing;
}

int longest_map_side(int side) {
    return std::min(detail_for(side), 4096);
}

}  // namespace

Drawing draw_preview(const bake::Job& job, bake::BandSource& source, int side) {
    constexpr std::size_t most_outputs = 48;
    if (job.targets.size() > most_outputs) {
        throw Error(fmt::format("a sheet has room for {} outputs, not {}", most_outputs,
                                job.targets.size()),
                    "choose some with --output");
    }
    const int layers = job.targets.size() <= 8 ? small_panels_in_a_row : 1;
    const std::vector<Map> maps = load_maps(job, source, layers, longest_map_side(side));
    const float aspect = std::clamp(
        static_cast<float>(job.region.width) / static_cast<float>(job.region.height), 0.03F, 32.0F);
    std::vector<Panel> panels;
    for (const Map& map : maps) add_panels(map, aspect, panels);

    const std::optional<Material> material = Material::of(maps, job.graph);
    Panel first = panels[0];
    first.large = true;
    if (panels.size() == 1 && !material) panels.clear();
    if (material) {
        const auto flat = [&](float u, float v) { return material->on_plane(u, v); };
        panels.insert(panels.begin(),
                      {sphere_of(*material, side), repeated({"lit", flat, side, aspect})});
    } else {
        if (!is_strip(maps[0])) panels.insert(panels.begin(), repeated(first));
        panels.insert(panels.begin(), first);
    }
    return lay_out(panels, side);
}

Drawing draw_sphere(const bake::Job& job, bake::BandSource& source, int side) {
    const std::vector<Map> maps = load_maps(job, source, 1, longest_map_side(side));
    const std::optional<Material> material = Material::of(maps, job.graph);
    if (!material) {
        throw Error("there is no material to put on a sphere",
                    "it needs an output called albedo or normal");
    }
    Drawing drawing(side, side, {});
    draw(sphere_of(*material, side), 0, 0, side, drawing);
    return drawing;
}

}  // namespace texkiln::analyze
