#include "core/image/reader.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/base/error.h"
#include "core/image/oiio/loader.h"

namespace texkiln::image {

Picture read_picture(const std::filesystem::path& path) {
    try {
        return oiio::load_module().get()->read(path);
    } catch (const std::runtime_error& error) {
        throw Error(fmt::format("cannot read '{}': {}", path.string(), error.what()));
    }
}

}  // namespace texkiln::image
