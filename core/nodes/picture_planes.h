// Image files as planes.
#pragma once

#include <filesystem>

#include "core/image/reader.h"
#include "core/ir/plane.h"

namespace texkiln::nodes {

/// One plane for each channel. The first `encoded` of them are turned from sRGB to linear. Throws
/// an Error if the file cannot be read, or is not as `expected`.
///
/// The latest few are kept until their files change, so that the jobs of a batch share them.
ir::Planes picture_planes(const std::filesystem::path& path, const image::PictureSize& expected,
                          int encoded);

}  // namespace texkiln::nodes
