// BC1, BC3, BC4 and BC5, through stb_dxt.
#pragma once

#include "core/image/writer.h"

namespace texkiln::image::texture {

/// Replaces the band's 8-bit samples with blocks. BC1 and BC3 need four channels, and BC4 and BC5
/// take the first one and two. Blocks that overhang the image repeat its last row and column.
void compress_blocks(const FileSpec& spec, Band& band);

}  // namespace texkiln::image::texture
