// Makes a texture's mip levels while its bands stream past.
//
// A texel is the mean of the area that it covers in the level above, in linear light and with each
// channel on its own. No texel reaches past the border, so every level of a tile is a tile too.
#pragma once

#include <memory>

#include "core/image/writer.h"

namespace texkiln::image::texture {

/// A writer that takes bands of floats, and gives `file` every level of them at the spec's depth.
std::unique_ptr<Writer> add_mips(std::unique_ptr<Writer> file, const FileSpec& spec);

}  // namespace texkiln::image::texture
