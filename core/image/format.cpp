#include "core/image/format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "core/base/error.h"
#include "core/base/text.h"

namespace texkiln::image {
namespace {

/// In the order of Depth.
constexpr std::array<std::string_view, 4> depth_names = {"8", "16", "half", "float"};

}  // namespace

std::span<const Format> formats() {
    using enum Depth;
    static const std::vector<Format> all = {
        {Container::png, "PNG", {"png"}, {u8, u16}, {1, 3, 4}},
        {Container::apng, "APNG", {"apng"}, {u8, u16}, {1, 3, 4}, /*stacks=*/true},
        {Container::exr, "EXR", {"exr"}, {f32, half}, {1, 2, 3, 4}},
        {Container::tiff, "TIFF", {"tif", "tiff"}, {u8, u16, half, f32}, {1, 3, 4}},
        {Container::tga, "TGA", {"tga"}, {u8}, {1, 3, 4}},
        {Container::bmp, "BMP", {"bmp"}, {u8}, {3, 4}},
        {Container::jpeg, "JPEG", {"jpg", "jpeg"}, {u8}, {3}},
        {Container::hdr, "HDR", {"hdr"}, {f32}, {3}, /*stacks=*/false, /*negative=*/false},
        {Container::ktx2, "KTX2", {"ktx2"}, {u8, u16, half, f32}, {1, 2, 4}},
        {Container::dds, "DDS", {"dds"}, {u8, u16, half, f32}, {1, 2, 4}},
        {Container::npy, "NPY", {"npy"}, {f32, u8, u16, half}, {1, 2, 3, 4}, /*stacks=*/true},
        {Container::raw, "RAW", {"raw"}, {u16, u8, half, f32}, {1, 2, 3, 4}, /*stacks=*/true},
        {Container::raw, "R16", {"r16"}, {u16}, {1, 2, 3, 4}, /*stacks=*/true},
        {Container::csv, "CSV", {"csv"}, {u8, u16, f32}, {1, 2, 3, 4}},
        {Container::c_header, "a C header", {"h"}, {u8, u16, f32}, {1, 2, 3, 4}},
        {Container::cube, "a .cube LUT", {"cube"}, {f32}, {3}},
    };
    return all;
}

const Format& format_for(std::string_view extension) {
    const std::string wanted = lower_case(extension);
    std::vector<std::string_view> known;
    for (const Format& format : formats()) {
        for (const std::string_view candidate : format.extensions) {
            if (candidate == wanted) return format;
            known.push_back(candidate);
        }
    }
    throw Error(fmt::format("unknown image format {}", in_quotes(extension)),
                suggest_one_of(extension, known));
}

std::string_view name_of(Depth depth) {
    return depth_names[static_cast<std::size_t>(depth)];
}

Depth depth_named(std::string_view name) {
    const std::string wanted =
        lower_case(name.ends_with(".0") ? name.substr(0, name.size() - 2) : name);
    const auto* found = std::ranges::find(depth_names, wanted);
    if (found == depth_names.end()) {
        throw Error(fmt::format("unknown depth {}", in_quotes(name)),
                    suggest_one_of(name, depth_names));
    }
    return static_cast<Depth>(found - depth_names.begin());
}

}  // namespace texkiln::image
