#include "core/image/reader.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/base/error.h"
#include "core/image/oiio/loader.h"

namespace texkiln::image {
namespace {

template <class Step>
auto reading(const std::filesystem::path& path, Step step) {
    try {
        return step(*oiio::load_module().get());
    } catch (const std::runtime_error& error) {
        throw Error(fmt::format("cannot read '{}': {}", path.string(), error.what()));
    }
}

}  // namespace

Picture read_picture(const std::filesystem::path& path) {
    return reading(path, [&](const oiio::Module& module) { return module.read(path); });
}

PictureSize picture_size(const std::filesystem::path& path) {
    return reading(path, [&](const oiio::Module& module) { return module.measure(path); });
}

}  // namespace texkiln::image
