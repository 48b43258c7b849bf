// How EXR and TIFF rearrange rows so that they compress. Each keeps the number of bytes.
#pragma once

#include <cstdint>
#include <span>

#include "core/image/writer.h"

namespace texkiln::image::chunked {

/// EXR's uncompressed order: in each row, one channel after another, sorted by name.
void separate_exr_channels(std::span<const std::uint8_t> rows, const FileSpec& spec,
                           std::uint8_t* out);

/// From that order: the even bytes and then the odd ones, each less the one before and plus 128.
void predict_exr(std::span<const std::uint8_t> separated, std::uint8_t* out);

/// Each integer less the one to its left. Floats have their bytes sorted by significance first, as
/// in Adobe's TIFF Technical Note 3.
void predict_tiff(std::span<const std::uint8_t> rows, const FileSpec& spec, std::uint8_t* out);

}  // namespace texkiln::image::chunked
