#include "core/bake/storage.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace texkiln::bake {
namespace {

using image::Depth;

bool has_depth(const image::Format& format, Depth depth) {
    return std::ranges::find(format.depths, depth) != format.depths.end();
}

std::string depth_names(const image::Format& format) {
    std::vector<std::string_view> names;
    for (const Depth depth : format.depths) names.push_back(name_of(depth));
    return fmt::to_string(fmt::join(names, " or "));
}

}  // namespace

Depth choose_depth(const image::Format& format, const std::optional<Argument>& requested,
                   const preset::Output& output) {
    if (requested) {
        const Depth depth =
            located(requested->where, [&] { return image::depth_named(requested->text); });
        if (has_depth(format, depth)) return depth;
        throw Error(requested->where,
                    fmt::format("{} has no depth {}", format.name, name_of(depth)),
                    fmt::format("use {}", depth_names(format)));
    }
    if (!output.depth) return format.depths.front();
    if (has_depth(format, *output.depth)) return *output.depth;
    if (has_depth(format, Depth::f32)) return Depth::f32;
    throw Error(output.name_span,
                fmt::format("the output {} has depth {}, which {} lacks", in_quotes(output.name),
                            name_of(*output.depth), format.name),
                fmt::format("choose another format, or add --depth {}", depth_names(format)));
}

std::vector<nodes::Scalar> stored_channels(compile::Lowering& lowering, int output,
                                           const image::Format& format, Depth depth) {
    const preset::Output& declared = lowering.graph().outputs[output];
    nodes::Value value = lowering.output(output);
    const auto count = std::ranges::lower_bound(format.channel_counts, value.size());
    if (count == format.channel_counts.end()) {
        throw Error(declared.name_span,
                    fmt::format("the output {} has {} channels, and {} holds at most {}",
                                in_quotes(declared.name), value.size(), format.name,
                                format.channel_counts.back()),
                    "choose another format, such as PNG or EXR");
    }

    if (is_integer(depth) && value.is_color()) value = to_srgb(value);
    if (is_integer(depth) && declared.dither) {
        // Just under one step wide, so that a value that is exactly a code keeps it.
        const double step = 0.98 / (depth == Depth::u8 ? 255 : 65535);
        const nodes::Scalar noise =
            lowering.random_texel(lowering.seed_for("dither", 0), lowering.home());
        value = value + nodes::Value((noise - 0.5) * step);
    }

    std::vector<nodes::Scalar> channels;
    for (int i = 0; i < *count; ++i) {
        const bool given = i < value.size() || (value.is_float() && i < 3);
        channels.push_back(given ? value[i] : nodes::Scalar(i == 3 ? 1 : 0));
    }
    return channels;
}

Storage choose_storage(const Request& request, const Layout& layout, compile::Lowering& lowering,
                       int output) {
    Storage storage = {layout.spec};
    image::FileSpec& spec = storage.spec;
    spec.depth = choose_depth(*spec.format, request.depth, lowering.graph().outputs[output]);
    storage.channels = stored_channels(lowering, output, *spec.format, spec.depth);
    spec.channels = static_cast<int>(storage.channels.size());
    spec.color = lowering.output(output).is_color();
    image::check_fits(layout.file_for(spec));
    return storage;
}

}  // namespace texkiln::bake
