// Finds and loads the OpenImageIO module.
#pragma once

#include <future>

#include "core/image/oiio/module.h"

namespace texkiln::image::oiio {

/// Starts to load the module on another thread. Once loaded, it stays until the process ends.
/// Throws an Error if it is missing; the future throws one if it cannot be loaded.
std::future<const Module*> load_module();

}  // namespace texkiln::image::oiio
