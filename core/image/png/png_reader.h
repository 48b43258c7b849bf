// Reads PNG through libpng, so that the commonest input does not wait for OpenImageIO to load.
#pragma once

#include <cstdio>

#include "core/image/reader.h"

namespace texkiln::image::png {

/// Reads the first bytes of the file, and says whether they are those of a PNG.
bool skip_signature(std::FILE* file);

/// Carries on from there, and throws std::runtime_error if the file is damaged.
Samples read(std::FILE* file, Wanted wanted);

}  // namespace texkiln::image::png
