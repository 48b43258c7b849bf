#include "core/image/modules/loader.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "core/base/error.h"

namespace texkiln::image::modules {
namespace {

namespace fs = std::filesystem;

fs::path find_module(std::string_view module_name) {
    std::error_code ignored;
    const fs::path beside = fs::read_symlink("/proc/self/exe", ignored).parent_path();
    const fs::path installed = beside.parent_path() / "lib" / "texkiln";
    for (const fs::path& folder : {beside, installed}) {
        // Without /proc these are relative, and code must not be loaded from the working folder.
        if (folder.is_absolute() && fs::exists(folder / module_name, ignored)) {
            return folder / module_name;
        }
    }
    throw Error(fmt::format("this format needs {}, which is missing", module_name),
                fmt::format("it is built with texkiln, and belongs in '{}' or '{}'",
                            beside.string(), installed.string()));
}

}  // namespace

const void* load(std::string_view module_name, const char* symbol) {
    void* library = ::dlopen(find_module(module_name).c_str(), RTLD_LAZY | RTLD_LOCAL);
    const void* address = library ? ::dlsym(library, symbol) : nullptr;
    if (!address) throw Error(fmt::format("cannot load {}: {}", module_name, ::dlerror()));
    return address;
}

}  // namespace texkiln::image::modules
