#include "core/image/oiio/loader.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "core/base/error.h"

namespace texkiln::image::oiio {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view module_name = "texkiln-oiio.so";

fs::path find_module() {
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

const Module* open_module(const fs::path& path) {
    void* library = ::dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    const void* symbol = library ? ::dlsym(library, "texkiln_oiio_module") : nullptr;
    if (!symbol) throw Error(fmt::format("cannot load {}: {}", module_name, ::dlerror()));
    return static_cast<const Module*>(symbol);
}

}  // namespace

std::future<const Module*> load_module() {
    return std::async(std::launch::async, open_module, find_module());
}

}  // namespace texkiln::image::oiio
