// Reads JPEG files with libjpeg.
#pragma once

#include <cstdio>

#include "core/image/reader.h"

namespace texkiln::image::jpeg {

/// From the start of the file. Throws std::runtime_error unless it is a flawless grey or RGB JPEG.
Samples read(std::FILE* file, Wanted wanted);

}  // namespace texkiln::image::jpeg
