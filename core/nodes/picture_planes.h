// Image files as planes.
#pragma once

#include <filesystem>
#include <functional>

#include "core/image/reader.h"
#include "core/ir/plane.h"

namespace texkiln::nodes {

/// A function that decodes the file when it is first called, and gives one plane for each channel.
/// The first `encoded` of them are turned from sRGB to linear. It throws an Error if the file
/// cannot be read, or is not as `expected`.
///
/// The latest few are kept until their files change, so that the jobs of a batch share them.
std::function<ir::Planes()> picture_reader(const std::filesystem::path& path,
                                           const image::PictureSize& expected, int encoded);

}  // namespace texkiln::nodes
