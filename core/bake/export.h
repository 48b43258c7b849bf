// Turns a preset into shader functions that compute it live.
#pragma once

#include <string>

#include "core/bake/request.h"
#include "core/gpu/export.h"

namespace texkiln::bake {

/// Of the request, only the preset, its overrides and the choice of outputs matter.
std::string export_shader(const Request& request, gpu::Language language);

}  // namespace texkiln::bake
