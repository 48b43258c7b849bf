#include "core/bake/storage.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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

Depth depth_in(const Argument& argument) {
    return located(argument.where, [&] { return image::depth_named(argument.text); });
}

/// `requested` if given; else the output's own, or float in place of an integer depth that a float
/// format lacks; else the format's default.
Depth choose_depth(const image::Format& format, const std::optional<Argument>& requested,
                   const preset::Output& output) {
    if (requested) {
        const Depth depth = depth_in(*requested);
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

/// Blocks hold 8 bits whatever the output would like, since to ask for them is to accept a loss.
Depth depth_of_blocks(const std::optional<Argument>& requested) {
    if (!requested || depth_in(*requested) == Depth::u8) return Depth::u8;
    throw Error(requested->where, "BC1 to BC5 have only depth 8");
}

Error too_many_channels(const preset::Output& output, int channels, std::string_view holder,
                        int most, std::string hint) {
    return {output.name_span,
            fmt::format("the output {} has {} channels, and {} holds at most {}",
                        in_quotes(output.name), channels, holder, most),
            std::move(hint)};
}

int channels_in_file(const image::Format& format, const preset::Output& output, int channels) {
    const auto count = std::ranges::lower_bound(format.channel_counts, channels);
    if (count != format.channel_counts.end()) return *count;
    throw too_many_channels(output, channels, format.name, format.channel_counts.back(),
                            "choose another format, such as PNG or EXR");
}

/// How many the encoder of blocks is given.
int channels_for_blocks(const Argument& compress, const image::FileSpec& spec,
                        const preset::Output& output, int channels) {
    const int held = image::channels_in_blocks(spec.compression);
    // A shader works a normal's z out from its x and y. Until then, its mip levels need z.
    if (held == 2 && channels == 3 && spec.normal && !spec.color) return 4;
    if (channels <= held) return held == 3 ? 4 : held;
    constexpr std::array<std::string_view, 3> fitting = {"bc5", "bc1", "bc3"};
    throw too_many_channels(
        output, channels, lower_case(compress.text), held,
        fmt::format("use {} for it, or choose outputs with --output",
                    spec.normal && channels == 3 ? "bc5" : fitting[channels - 2]));
}

nodes::Value dithered(const nodes::Value& value, Depth depth, compile::Lowering& lowering) {
    // Just under one step wide, so that a value that is exactly a code keeps it.
    const double step = 0.98 / (depth == Depth::u8 ? 255 : 65535);
    const nodes::Scalar noise =
        lowering.random_texel(lowering.seed_for("dither", 0), lowering.home());
    return value + nodes::Value((noise - 0.5) * step);
}

}  // namespace

Storage choose_storage(const Request& request, const Layout& layout, compile::Lowering& lowering,
                       int output) {
    const preset::Output& declared = lowering.graph().outputs[output];
    nodes::Value value = lowering.output(output);
    // A colour LUT is encoded at every depth, and is data, which no engine may decode.
    if (layout.is_color_lut && value.is_color()) value = to_srgb(value);

    image::FileSpec spec = layout.spec;
    spec.color = value.is_color();
    spec.normal = declared.normal.value_or(false) && value.size() >= 3;
    if (is_blocks(spec.compression)) {
        spec.depth = depth_of_blocks(request.depth);
        spec.channels = channels_for_blocks(*request.compress, spec, declared, value.size());
    } else {
        spec.depth = choose_depth(*spec.format, request.depth, declared);
        spec.channels = channels_in_file(*spec.format, declared, value.size());
    }
    image::check_fits(layout.file_for(spec));

    if (spec.is_srgb()) value = to_srgb(value);
    if (is_integer(spec.depth) && declared.dither) value = dithered(value, spec.depth, lowering);
    std::vector<nodes::Scalar> channels;
    for (int i = 0; i < spec.channels; ++i) {
        const bool given = i < value.size() || (value.is_float() && i < 3);
        channels.push_back(given ? value[i] : nodes::Scalar(i == 3 ? 1 : 0));
    }
    return {spec, std::move(channels)};
}

}  // namespace texkiln::bake
