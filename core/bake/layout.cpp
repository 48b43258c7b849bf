#include "core/bake/layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/bake/color_lut.h"
#include "core/base/text.h"

namespace texkiln::bake {
namespace {

namespace fs = std::filesystem;
using Slot = PathPattern::Slot;

/// `-o`, or the preset's name in the working folder or in the folder that `-o` names.
Argument chosen_path(const Request& request, std::string_view preset_name) {
    std::error_code ignored;
    const std::string given = request.out ? request.out->text : "";
    if (request.out && given.empty()) throw Error(request.out->where, "the path is empty");
    const bool is_folder =
        given != "-" && (given.ends_with('/') || fs::is_directory(given, ignored));
    if (request.out && !is_folder) return *request.out;

    const std::string name = PathPattern::literally(preset_name);
    const std::string extension = request.format ? lower_case(request.format->text) : "png";
    return {"--out",
            fs::path(given) / (name + (extension.starts_with('.') ? "" : ".") + extension)};
}

const image::Format& chosen_format(const Request& request, const PathPattern& paths,
                                   const Span& where) {
    const auto find = [](std::string_view extension, const Span& given) -> const image::Format& {
        if (extension.starts_with('.')) extension.remove_prefix(1);
        return *located(given, [&] { return &image::format_for(extension); });
    };
    const std::string extension = lower_case(paths.extension());
    if (!request.format) {
        if (!extension.empty()) return find(extension, where);
        if (paths.is_stream()) return image::format_for("png");
        throw Error(where, "the path has no extension to choose a format by",
                    "add one, such as .png, or give --format; a new folder ends with '/'");
    }
    const image::Format& format = find(request.format->text, request.format->where);
    for (const image::Format& other : image::formats()) {
        if (other.container == format.container) continue;
        if (std::ranges::count(other.extensions, extension) == 0) continue;
        throw Error(request.format->where,
                    fmt::format("the path says {}, not {}", other.name, format.name));
    }
    return format;
}

image::Compression chosen_compression(const std::optional<Argument>& compress,
                                      const image::Format& format) {
    using enum image::Container;
    if (!compress) return image::Compression::fast;
    // In the order of image::Compression.
    constexpr std::array<std::string_view, 6> names = {"fast", "small", "bc1", "bc3", "bc4", "bc5"};
    const auto* const found = std::ranges::find(names, lower_case(compress->text));
    if (found == names.end()) {
        throw Error(compress->where, "expected fast, small, bc1, bc3, bc4 or bc5");
    }
    const auto compression = static_cast<image::Compression>(found - names.begin());
    const bool is_zipped =
        std::ranges::count(std::array{png, apng, exr, tiff}, format.container) > 0;
    if (is_blocks(compression) ? format.is_texture() : is_zipped) return compression;
    throw Error(
        compress->where,
        fmt::format("this applies to {}, not to {}",
                    is_blocks(compression) ? "KTX2 and DDS" : "PNG, EXR and TIFF", format.name));
}

double chosen_rate(const Argument& fps, const image::Format& format) {
    if (format.container == image::Container::apng) return Range{0.01, 1000}.read(fps, "fps");
    throw Error(fps.where, fmt::format("this applies to APNG, not to {}", format.name));
}

image::Atlas chosen_atlas(const Argument& argument, const image::FileSpec& cell) {
    const int cells = image::Atlas::cells_of(cell);
    image::Atlas atlas = image::Atlas::fitting(cells);
    if (lower_case(argument.text) != "auto") {
        const std::vector<double> n = argument.numbers("xX", 2, 2, "COLSxROWS or auto");
        for (const double count : n) preset::size_range.check(count, "atlas", argument.where);
        if (n[0] * n[1] < cells) {
            throw Error(argument.where, fmt::format("there are {} cells to fit, and room for {}",
                                                    cells, n[0] * n[1]));
        }
        atlas = {static_cast<int>(n[0]), static_cast<int>(n[1])};
    }
    preset::size_range.check(1.0 * atlas.columns * cell.width, "the atlas's width", argument.where);
    preset::size_range.check(1.0 * atlas.rows * cell.height, "the atlas's height", argument.where);
    return atlas;
}

/// Keeps a colour LUT's lattice in one file: as a volume where that can be, or else as a strip.
void arrange_lattice(const Request& request, int side, Layout& layout) {
    const image::Format& format = *layout.spec.format;
    const bool is_cube = format.container == image::Container::cube;
    if (request.mips) throw Error("a colour LUT has no use for --mips");
    if (layout.paths.has(Slot::slice) && names_color_lut(request)) {
        throw Error(layout.where, "the path asks for a file for each slice of the LUT");
    }
    if (request.strip && request.atlas) {
        throw Error(request.atlas->where, "--strip has laid the slices out already");
    }
    if (const auto& flat = request.strip ? request.strip : request.atlas; flat && is_cube) {
        throw Error(flat->where, "this applies to an image, not to a .cube LUT");
    }
    const bool is_placed = format.holds_volumes() || request.atlas || layout.paths.has(Slot::slice);
    if (is_placed && !request.strip) return;
    layout.spec.slices = side;
    layout.atlas = {side, 1, request.strip && rises_upward(*request.strip)};
}

void check_texture_options(const Request& request, const Layout& layout) {
    const image::FileSpec file = layout.file_for(layout.spec);
    if (request.mips && !file.format->is_texture()) {
        throw Error(fmt::format("{} has no mip levels, which --mips asks for", file.format->name),
                    "write a .ktx2 or .dds file");
    }
    if (is_blocks(file.compression) && file.slices > 1) {
        throw Error(request.compress->where, "this applies to an image, not to a volume",
                    "add --atlas auto, or put {slice} in the path");
    }
}

/// Puts as many layers in a file as the format, the atlas and the path allow.
void stack(const Request& request, const preset::Canvas& canvas, Layout& layout) {
    image::FileSpec& spec = layout.spec;
    const bool is_volume = canvas.size[2] > 1;
    const bool stacks_slices =
        (spec.format->holds_volumes() || request.atlas) && !layout.paths.has(Slot::slice);
    const bool stacks_frames =
        stacks_slices && (spec.format->stacks || !is_volume) && !layout.paths.has(Slot::frame);
    spec.slices = stacks_slices ? canvas.size[2] : 1;
    spec.frames = stacks_frames ? canvas.frames : 1;
    if (!request.atlas) return;

    if (!is_volume && canvas.frames == 1) {
        throw Error(request.atlas->where, "there is only one image to lay out",
                    "give --frames, or a --size with a depth");
    }
    if ((is_volume ? spec.slices : spec.frames) == 1) {
        throw Error(request.atlas->where, "the path asks for a file for each cell of the atlas");
    }
    layout.atlas = chosen_atlas(*request.atlas, spec);
}

/// Gives the path a slot for whatever there are several files of.
void separate(const preset::Canvas& canvas, std::size_t outputs, Layout& layout) {
    if (layout.paths.is("/dev/null")) return;  // It has room for all.
    const auto require = [&](Slot slot, std::string_view what, std::string_view hint) {
        if (layout.paths.is_stream()) {
            throw Error(layout.where,
                        fmt::format("a stream takes one file, not one for each {}", what),
                        std::string(hint));
        }
        layout.paths.require(slot);
    };
    constexpr std::string_view stack_them = "use --format raw, npy or apng, or --atlas";
    if (outputs > 1) require(Slot::output, "output", "choose one with --output");
    if (canvas.frames > layout.spec.frames) require(Slot::frame, "frame", stack_them);
    if (canvas.size[2] > layout.spec.slices) require(Slot::slice, "slice", stack_them);
}

}  // namespace

image::FileSpec Layout::file_for(const image::FileSpec& layers) const {
    image::FileSpec file = atlas ? atlas->file_for(layers) : layers;
    if (is_blocks(file.compression)) file.channels = channels_in_blocks(file.compression);
    return file;
}

Layout choose_layout(const Request& request, const compile::Graph& graph, std::string_view name,
                     std::size_t outputs, int width, int height) {
    const Argument path = chosen_path(request, name);
    Layout layout = {PathPattern(path, graph), path.where};
    const image::Format& format = chosen_format(request, layout.paths, path.where);
    layout.spec = {.format = &format,
                   .width = width,
                   .height = height,
                   .compression = chosen_compression(request.compress, format),
                   .mips = request.mips};
    if (request.fps) layout.spec.frames_per_second = chosen_rate(*request.fps, format);
    stack(request, graph.canvas, layout);
    const auto input = graph.symbols.find(input_node);
    layout.is_color_lut =
        is_color_lut(request, input != graph.symbols.end() && input->second.is_node);
    if (layout.is_color_lut) arrange_lattice(request, graph.canvas.size[2], layout);
    check_texture_options(request, layout);
    separate(graph.canvas, outputs, layout);
    return layout;
}

}  // namespace texkiln::bake
