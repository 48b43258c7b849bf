#include "core/bake/color_lut.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"

namespace texkiln::bake {
namespace {

constexpr Range side_range = {2, 256, true};

/// The literal makes it a colour, and no name in a preset can hide it as one could `color`.
constexpr preset::BuiltIn lattice = {"lattice", R"j({ "input": "#ffffff * to_linear(uv)" })j"};

bool is_cube_file(const Request& request) {
    if (!request.format) return request.out && lower_case(request.out->text).ends_with(".cube");
    const std::string format = lower_case(request.format->text);
    return format == "cube" || format == ".cube";
}

/// What Unity's URP, Unreal and most grading programs use unless told otherwise.
int usual_side(const Request& request) {
    if (request.strip) return rises_upward(*request.strip) ? 32 : 16;
    return is_cube_file(request) ? 33 : 32;
}

void check_size(const Argument& size) {
    constexpr std::string_view form = "N, for a colour LUT with N entries on each axis";
    const std::vector<double> sides = size.numbers("xX", 1, 3, form);
    if (sides.size() == 2 || std::ranges::min(sides) != std::ranges::max(sides)) {
        throw Error(size.where, fmt::format("expected {}", form));
    }
    side_range.check(sides[0], "size", size.where);
}

}  // namespace

bool names_color_lut(const Request& request) {
    return request.strip || is_cube_file(request);
}

bool is_color_lut(const Request& request, bool has_input) {
    return names_color_lut(request) || (request.lut && has_input);
}

std::optional<preset::Json> use_lattice_if_wanted(const Request& request, preset::Preset& preset) {
    const auto input = std::ranges::find(preset.nodes, input_node, &preset::Json::key);
    if (!is_color_lut(request, input != preset.nodes.end())) return {};

    const preset::Canvas own = preset.canvas;
    const bool is_cube =
        own.size[0] == own.size[1] && own.size[0] == own.size[2] && own.size[0] > 1;
    std::optional<preset::Json> replaced;
    if (input != preset.nodes.end()) {
        replaced = std::exchange(*input, preset::parse_json(lattice.source()).items[0]);
    } else if (!is_cube) {
        throw Error(
            fmt::format("{} has no node 'input', so it does not map colours",
                        in_quotes(request.preset)),
            R"j(add "input": "color(uv.x, uv.y, 0.5)" to its nodes, and read the colour from that)j");
    }
    for (const auto& given : {request.crop, request.overrides.samples}) {
        if (given) throw Error(given->where, "this does not apply to a colour LUT");
    }
    if (request.overrides.size) check_size(*request.overrides.size);

    const int side = is_cube ? own.size[0] : usual_side(request);
    if (!request.overrides.size) side_range.check(side, "the size of a colour LUT", {});
    preset.sized_like.reset();
    preset.canvas = {.size = {side, side, side},
                     .dimensions = 3,
                     .corners = true,
                     .seed = own.seed,
                     .frames = own.frames,
                     .loop = own.loop};
    return replaced;
}

bool rises_upward(const Argument& strip) {
    const std::string engine = lower_case(strip.text);
    if (engine == "unity" || engine == "unreal") return engine == "unity";
    throw Error(strip.where, "expected unity or unreal");
}

}  // namespace texkiln::bake
