#include "core/image/texture/blocks.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "core/image/texture/levels.h"

#define STB_DXT_IMPLEMENTATION
#define STB_DXT_STATIC
#include <stb_dxt.h>

namespace texkiln::image::texture {
namespace {

/// Calls `compress(out, texels)` with the first `Channels` channels of each block in turn.
template <int Channels, class Compress>
void for_each_block(const FileSpec& spec, Band& band, Compress compress) {
    const Unit unit(spec);
    const std::size_t stride = spec.pixel_bytes();
    band.scratch.resize(unit.bytes * unit.count(spec.width) * unit.count(band.rows));
    std::uint8_t* out = band.scratch.data();
    for (int top = 0; top < band.rows; top += 4) {
        std::array<const std::uint8_t*, 4> rows;
        for (int y = 0; y < 4; ++y) {
            rows[y] = band.bytes.data() + std::min(top + y, band.rows - 1) * spec.row_bytes();
        }
        for (int left = 0; left < spec.width; left += 4, out += unit.bytes) {
            alignas(16) std::array<std::uint8_t, 16 * Channels> texels;
            for (int x = 0; x < 4; ++x) {
                const std::size_t at = std::min(left + x, spec.width - 1) * stride;
                for (int y = 0; y < 4; ++y) {
                    std::memcpy(&texels[(4 * y + x) * Channels], rows[y] + at, Channels);
                }
            }
            compress(out, texels.data());
        }
    }
    std::swap(band.bytes, band.scratch);
}

}  // namespace

void compress_blocks(const FileSpec& spec, Band& band) {
    if (spec.compression == Compression::bc4) {
        for_each_block<1>(spec, band, stb_compress_bc4_block);
    } else if (spec.compression == Compression::bc5) {
        for_each_block<2>(spec, band, stb_compress_bc5_block);
    } else {
        const int has_alpha = spec.compression == Compression::bc3 ? 1 : 0;
        for_each_block<4>(spec, band, [&](std::uint8_t* out, const std::uint8_t* texels) {
            stb_compress_dxt_block(out, texels, has_alpha, STB_DXT_HIGHQUAL);
        });
    }
}

}  // namespace texkiln::image::texture
