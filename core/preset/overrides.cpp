#include "core/preset/overrides.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "core/image/reader.h"

namespace texkiln::preset {
namespace {

void resize(const Argument& argument, Canvas& canvas) {
    const std::vector<double> size = argument.numbers("xX", 1, 3, "N, WxH or WxHxD");
    for (const double length : size) size_range.check(length, "size", argument.where);
    if (size.size() > 1) {
        canvas.dimensions = static_cast<int>(size.size());
        canvas.size[2] = 1;
        std::ranges::copy(size, canvas.size.begin());
        return;
    }
    const double longest = std::ranges::max(canvas.size);
    for (int axis = 0; axis < canvas.dimensions; ++axis) {
        const double scaled = std::round(canvas.size[axis] / longest * size[0]);
        // A strip one texel thick stays so.
        if (canvas.size[axis] > 1 || longest == 1) canvas.size[axis] = std::max(scaled, 1.0);
    }
}

void move(const Argument& argument, Canvas& canvas) {
    const std::vector<double> origin = argument.numbers(
        ",", 2, canvas.dimensions, canvas.dimensions == 3 ? "X,Y or X,Y,Z" : "X,Y for an image");
    for (const double length : origin) origin_range.check(length, "origin", argument.where);
    std::ranges::copy(origin, canvas.origin.begin());
}

void set_param(const Argument& argument, std::vector<Param>& params) {
    const std::string& assignment = argument.text;
    const auto equals =
        static_cast<std::uint32_t>(std::min(assignment.find('='), assignment.size()));
    const Span name_span = {argument.where.source, 0, equals};
    if (equals == assignment.size()) throw Error(name_span, "expected NAME=VALUE");

    const std::string name = assignment.substr(0, equals);
    const auto param = std::ranges::find(params, name, &Param::name);
    if (param == params.end()) {
        throw Error(name_span, fmt::format("the preset has no param {}", in_quotes(name)),
                    name == "seed" ? "use --seed" : suggest_one_of(name, names_of(params)));
    }
    if (param->text) {
        param->text = Text(assignment.substr(equals + 1), argument.where);
    } else {
        param->override = parse_argument({argument.where.source, equals + 1, argument.where.end});
    }
}

void take_size_of_image(Preset& preset) {
    const Text name = *std::exchange(preset.sized_like, std::nullopt);
    const auto node = std::ranges::find(preset.nodes, name.text, &Json::key);
    const Json* const type = node == preset.nodes.end() ? nullptr : node->find("type");
    if (type == nullptr || lower_case(type->text) != "image" || node->find("file") == nullptr) {
        throw Error(name.span,
                    fmt::format("there is no image node {} with a 'file'", in_quotes(name.text)),
                    "'size' is a number, an array of numbers, or the name of such a node");
    }
    const Text file = preset.text_for(*node->find("file"));
    const image::PictureSize size =
        located(file.span, [&] { return image::picture_size(file.path()); });
    for (const int length : {size.width, size.height}) size_range.check(length, "size", name.span);
    preset.canvas.size = {size.width, size.height, 1};
}

}  // namespace

void apply(const Overrides& overrides, Preset& preset) {
    for (const Argument& assignment : overrides.params) {
        set_param(assignment, preset.params);
    }
    if (preset.sized_like) take_size_of_image(preset);
    Canvas& canvas = preset.canvas;
    if (overrides.size) resize(*overrides.size, canvas);
    if (overrides.origin) move(*overrides.origin, canvas);
    if (overrides.seed) canvas.seed = seed_range.read(*overrides.seed, "seed");
    if (overrides.frames) canvas.frames = frames_range.read(*overrides.frames, "frames");
    if (overrides.samples) canvas.samples = samples_range.read(*overrides.samples, "samples");
}

}  // namespace texkiln::preset
