// Loads the modules that hold our calls to shared libraries, which every run would otherwise pay
// for at start-up. A module links nothing else of ours, and throws std::runtime_error.
#pragma once

#include <string_view>

namespace texkiln::image::modules {

/// The address of `symbol` in the module, which then stays until the process ends. Throws an Error
/// if the module is missing or cannot be loaded.
const void* load(std::string_view module_name, const char* symbol);

}  // namespace texkiln::image::modules
