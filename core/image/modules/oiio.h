// The module that reads images through OpenImageIO, which takes longer to load than most renders.
#pragma once

#include "core/image/modules/loader.h"
#include "core/image/reader.h"

namespace texkiln::image::modules {

struct Oiio {
    Samples (*read)(const std::filesystem::path& path, Wanted wanted);

    static const Oiio& loaded() {
        return *static_cast<const Oiio*>(load("texkiln-oiio.so", "texkiln_oiio"));
    }
};

extern "C" [[gnu::visibility("default")]] const Oiio texkiln_oiio;

}  // namespace texkiln::image::modules
