// The mip levels of a GPU texture, and where KTX2 and DDS put them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "core/base/divide_up.h"
#include "core/image/writer.h"

namespace texkiln::image::texture {

/// The image at each level, from the largest. Each halves the sides of the last, rounding down.
inline std::vector<FileSpec> levels_of(const FileSpec& spec) {
    std::vector<FileSpec> levels = {spec};
    levels[0].mips = false;
    for (FileSpec level = levels[0];
         spec.mips && std::max({level.width, level.height, level.slices}) > 1;) {
        for (int* side : {&level.width, &level.height, &level.slices}) {
            *side = std::max(*side / 2, 1);
        }
        levels.push_back(level);
    }
    return levels;
}

/// What a texture is stored in: blocks of 4 by 4 texels, or else single texels.
struct Unit {
    int side;
    std::size_t bytes;

    explicit Unit(const FileSpec& spec)
        : side(is_blocks(spec.compression) ? 4 : 1),
          bytes(side == 1 ? bytes_per_sample(spec.depth) * spec.channels
                : spec.compression == Compression::bc1 || spec.compression == Compression::bc4
                    ? 8
                    : 16) {}

    /// How many it takes to cover this length.
    std::size_t count(int texels) const { return divide_up(texels, side); }
};

inline std::uint64_t size_in_bytes(const FileSpec& level) {
    const Unit unit(level);
    return unit.bytes * unit.count(level.width) * unit.count(level.height) * level.slices;
}

/// What comes before the texels in a file.
struct Header {
    std::string bytes;
    std::vector<std::uint64_t> level_offsets;  ///< From the largest level.

    /// Adds each of `numbers` as a little-endian 32-bit word.
    template <class... Numbers>
    void put(Numbers... numbers) {
        for (const std::uint32_t word : {static_cast<std::uint32_t>(numbers)...}) {
            bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
        }
    }
};

Header ktx2_header(const std::vector<FileSpec>& levels);
Header dds_header(const std::vector<FileSpec>& levels);

/// Whether red and blue change places, as they do in the kind of DDS that most readers know.
bool is_bgra(const FileSpec& spec);

/// What Vulkan and Direct3D call a way of storing texels.
struct GpuFormat {
    int vulkan;
    int dxgi;
};

GpuFormat gpu_format(const FileSpec& spec);

}  // namespace texkiln::image::texture
