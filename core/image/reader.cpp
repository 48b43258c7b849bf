#include "core/image/reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <optional>
#include <system_error>

#include "core/base/error.h"
#include "core/image/jpeg/jpeg_reader.h"
#include "core/image/modules/oiio.h"
#include "core/image/modules/plain.h"
#include "core/image/png/png_reader.h"

namespace texkiln::image {
namespace {

namespace fs = std::filesystem;

/// The usual kinds of JPEG, EXR and TIFF, which need no OpenImageIO.
std::optional<Samples> read_if_plain(const fs::path& path, std::FILE* file, Wanted wanted) {
    std::array<char, 2> bytes = {};
    std::rewind(file);
    const std::string_view magic(bytes.data(), std::fread(bytes.data(), 1, bytes.size(), file));
    std::rewind(file);
    try {
        if (magic == "\xFF\xD8") return jpeg::read(file, wanted);
        if (magic == "v/") return modules::Plain::loaded().read_exr(path, wanted);
        if (magic == "II" || magic == "MM") return modules::Plain::loaded().read_tiff(path, wanted);
    } catch (const std::exception&) {
        // OpenImageIO will read it, or say why it cannot.
    }
    return std::nullopt;
}

/// Goes by the contents of the file, not by its name.
Samples read(const fs::path& path, Wanted wanted) {
    try {
        std::error_code ignored;
        if (fs::is_directory(path, ignored)) throw std::runtime_error("it is a folder");
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                                   std::fclose);
        if (!file) throw std::runtime_error(std::generic_category().message(errno));
        if (png::skip_signature(file.get())) return png::read(file.get(), wanted);
        if (auto samples = read_if_plain(path, file.get(), wanted)) return std::move(*samples);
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
