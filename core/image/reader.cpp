#include "core/image/reader.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "core/base/error.h"
#include "core/image/modules/oiio.h"

namespace texkiln::image {
namespace {

namespace fs = std::filesystem;

Samples read(const fs::path& path, Wanted wanted) {
    try {
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) throw std::runtime_error("it is a folder");
        // OpenImageIO would not say why it cannot open the file.
        if (::access(path.c_str(), R_OK) != 0) {
            throw std::runtime_error(std::generic_category().message(errno));
        }
        return modules::Oiio::loaded().read(path, wanted);
    } catch (const std::runtime_error& error) {
        throw Error(fmt::format("cannot read '{}': {}", path.string(), error.what()));
    }
}

}  // namespace

Picture read_picture(const fs::path& path) {
    const Samples samples = read_samples(path);
    const auto [width, height, channels, is_float] = samples.size;
    std::vector<float> values(samples.per_row() * height);
    const auto scale = [&]<class Sample>(const std::vector<Sample>& stored) {
        std::ranges::transform(stored, values.begin(), scaled<Sample>);
    };
    std::visit(scale, samples.values);
    return {width, height, channels, std::move(values), is_float};
}

Samples read_samples(const fs::path& path) {
    return read(path, Wanted::values);
}

PictureSize picture_size(const fs::path& path) {
    return read(path, Wanted::size).size;
}

}  // namespace texkiln::image
