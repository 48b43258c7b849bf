#include "core/image/reader.h"

#include <fmt/format.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "core/base/error.h"
#include "core/image/modules/oiio.h"
#include "core/image/png/png_reader.h"

namespace texkiln::image {
namespace {

namespace fs = std::filesystem;

/// Goes by the contents of the file, not by its name.
template <class Result>
Result read_with(const fs::path& path, Result (*as_png)(std::FILE*),
                 Result (*modules::Oiio::*as_other)(const fs::path&)) {
    try {
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) throw std::runtime_error("it is a folder");
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                                   std::fclose);
        if (!file) throw std::runtime_error(std::generic_category().message(errno));
        if (png::skip_signature(file.get())) return as_png(file.get());
        return (modules::Oiio::loaded().*as_other)(path);
    } catch (const std::runtime_error& error) {
        throw Error(fmt::format("cannot read '{}': {}", path.string(), error.what()));
    }
}

}  // namespace

Picture read_picture(const fs::path& path) {
    return read_with(path, png::read, &modules::Oiio::read);
}

PictureSize picture_size(const fs::path& path) {
    return read_with(path, png::measure, &modules::Oiio::measure);
}

}  // namespace texkiln::image
