// The module that reads the usual kinds of EXR and TIFF, in far less time than OpenImageIO takes to
// load.
#pragma once

#include "core/image/modules/loader.h"
#include "core/image/reader.h"

namespace texkiln::image::modules {

/// Each throws std::exception unless the file is flawless, and grey, RGB or RGBA in plain rows.
struct Plain {
    Samples (*read_exr)(const std::filesystem::path& path, Wanted wanted);
    Samples (*read_tiff)(const std::filesystem::path& path, Wanted wanted);

    static const Plain& loaded() {
        return *static_cast<const Plain*>(load("texkiln-plain-images.so", "texkiln_plain"));
    }
};

extern "C" [[gnu::visibility("default")]] const Plain texkiln_plain;

}  // namespace texkiln::image::modules
