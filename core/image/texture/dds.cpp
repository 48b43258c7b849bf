// The header of Microsoft's DirectDraw Surface.
#include "core/image/texture/levels.h"

namespace texkiln::image::texture {
namespace {

// What the header says that it holds.
constexpr unsigned has_basics = 0x1007;
constexpr unsigned has_pitch = 0x8;
constexpr unsigned has_level_count = 0x20000;
constexpr unsigned has_linear_size = 0x80000;
constexpr unsigned has_depth = 0x800000;

// What kind of surface it is.
constexpr unsigned is_complex = 0x8;
constexpr unsigned is_texture = 0x1000;
constexpr unsigned is_mipmapped = 0x400000;
constexpr unsigned is_volume = 0x200000;

constexpr std::string_view extended = "DX10";

/// Many readers know only the header of Direct3D 9, so the later extension is kept for the formats
/// that need it. Empty for BGRA bytes, which that header describes by masks.
std::string_view four_character_code(const FileSpec& spec) {
    if (spec.is_srgb()) return extended;
    switch (spec.compression) {
        case Compression::bc1: return "DXT1";
        case Compression::bc3: return "DXT5";
        case Compression::bc4: return "ATI1";
        case Compression::bc5: return "ATI2";
        case Compression::fast:
        case Compression::small: break;
    }
    return is_bgra(spec) ? "" : extended;
}

void put_pixel_format(std::string_view code, Header& out) {
    constexpr int size = 32;
    constexpr unsigned by_masks_with_alpha = 0x41;
    constexpr unsigned by_code = 0x4;
    if (code.empty()) {
        return out.put(size, by_masks_with_alpha, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000);
    }
    out.put(size, by_code);
    out.bytes += code;
    out.put(0, 0, 0, 0, 0);
}

}  // namespace

bool is_bgra(const FileSpec& spec) {
    return spec.format->container == Container::dds && spec.depth == Depth::u8 &&
           spec.channels == 4 && !spec.color && !is_blocks(spec.compression);
}

Header dds_header(const std::vector<FileSpec>& levels) {
    const FileSpec& spec = levels[0];
    const bool volume = spec.slices > 1;
    const bool mips = levels.size() > 1;
    const bool blocks = is_blocks(spec.compression);
    const std::string_view code = four_character_code(spec);

    constexpr int size = 124;
    constexpr std::size_t reserved_bytes = 44;
    Header out = {"DDS "};
    out.put(size, has_basics | (blocks ? has_linear_size : has_pitch) |
                      (mips ? has_level_count : 0) | (volume ? has_depth : 0));
    out.put(spec.height, spec.width, blocks ? size_in_bytes(spec) : spec.row_bytes());
    out.put(volume ? spec.slices : 0, levels.size());
    out.bytes.append(reserved_bytes, '\0');
    put_pixel_format(code, out);
    out.put(is_texture | (mips || volume ? is_complex : 0) | (mips ? is_mipmapped : 0));
    out.put(volume ? is_volume : 0, 0, 0, 0);
    if (code == extended) {
        const int dimension = volume ? 4 : 3;  // Direct3D's codes for 3D and 2D.
        constexpr int array_size = 1;
        out.put(gpu_format(spec).dxgi, dimension, 0, array_size, 0);
    }

    std::uint64_t end = out.bytes.size();
    for (const FileSpec& level : levels) {
        out.level_offsets.push_back(end);
        end += size_in_bytes(level);
    }
    return out;
}

}  // namespace texkiln::image::texture
