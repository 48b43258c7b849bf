// The file formats, and what each can hold.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

namespace texkiln::image {

/// How one sample is stored.
enum class Depth { u8, u16, half, f32 };

constexpr std::size_t bytes_per_sample(Depth depth) {
    return depth == Depth::u8 ? 1 : depth == Depth::f32 ? 4 : 2;
}

constexpr bool is_integer(Depth depth) {
    return depth == Depth::u8 || depth == Depth::u16;
}

enum class Container {
    png,
    apng,
    exr,
    tiff,
    tga,
    bmp,
    jpeg,
    hdr,
    ktx2,
    dds,
    npy,
    raw,
    csv,
    c_header,
    cube
};

struct Format {
    Container container;
    std::string_view name;                     ///< For messages: "PNG".
    std::vector<std::string_view> extensions;  ///< Lower case, without the dot.
    std::vector<Depth> depths;                 ///< The first is the default.
    /// The channel counts that it stores, ascending. 2 means red and green, never grey and alpha.
    std::vector<int> channel_counts;
    bool stacks = false;   ///< Whether one file holds all slices and frames.
    bool negative = true;  ///< Whether its float depths keep values below zero.

    /// Whether it is a GPU's texture, which may have mip levels and compressed blocks.
    bool is_texture() const { return container == Container::ktx2 || container == Container::dds; }

    /// Whether one file holds all the slices of a frame.
    bool holds_volumes() const { return stacks || is_texture() || container == Container::cube; }
};

std::span<const Format> formats();

/// The format with this extension (no dot, any letter case). Throws an Error if there is none.
const Format& format_for(std::string_view extension);

/// "8", "16", "half" or "float".
std::string_view name_of(Depth depth);

/// The inverse of name_of, in any letter case. Throws an Error for any other name.
Depth depth_named(std::string_view name);

}  // namespace texkiln::image
