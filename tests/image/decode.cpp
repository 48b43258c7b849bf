#include "tests/image/decode.h"

#include <OpenImageIO/imageio.h>
#include <png.h>

#include <cstdio>
#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "core/base/text.h"

namespace texkiln::test {
namespace {

/// libpng itself, with every warning made an error, so that no flaw in a checksum is forgiven.
class PngReader {
public:
    PngReader() = default;
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Decoded read(const std::filesystem::path& path) {
        std::string file = read_file(path);
        const std::unique_ptr<FILE, int (*)(FILE*)> stream(
            ::fmemopen(file.data(), file.size(), "r"), std::fclose);
        png_init_io(png_, stream.get());
        png_read_png(png_, info_, PNG_TRANSFORM_IDENTITY, nullptr);

        const bool wide = png_get_bit_depth(png_, info_) == 16;
        Decoded image = {.width = static_cast<int>(png_get_image_width(png_, info_)),
                         .height = static_cast<int>(png_get_image_height(png_, info_)),
                         .channels = png_get_channels(png_, info_),
                         .type = wide ? "uint16" : "uint8"};
        for (int y = 0; y < image.height; ++y) {
            const png_byte* row = png_get_rows(png_, info_)[y];
            for (int i = 0; i < image.width * image.channels; ++i) {
                image.values.push_back(wide ? (row[2 * i] * 256 + row[2 * i + 1]) / 65535.0f
                                            : row[i] / 255.0f);
            }
        }
        return image;
    }

private:
    static void complain(png_struct* /*png*/, const char* message) {
        throw std::runtime_error(message);
    }

    png_struct* png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, complain, complain);
    png_info* info_ = png_create_info_struct(png_);
};

Decoded decode_with_oiio(const std::filesystem::path& path, int level) {
    OIIO::ImageSpec config;
    config.attribute("oiio:UnassociatedAlpha", 1);
    const auto input = OIIO::ImageInput::open(path.string(), &config);
    if (!input) throw std::runtime_error(OIIO::geterror());
    if (!input->seek_subimage(0, level)) throw std::runtime_error("there is no such level");

    const OIIO::ImageSpec& spec = input->spec();
    Decoded image = {spec.width, spec.height * spec.depth, spec.nchannels, spec.format.c_str(),
                     std::vector<float>(spec.image_pixels() * spec.nchannels)};
    if (!input->read_image(0, level, 0, spec.nchannels, OIIO::TypeDesc::FLOAT,
                           image.values.data())) {
        throw std::runtime_error(input->geterror());
    }
    return image;
}

}  // namespace

Decoded decode(const std::filesystem::path& path, int mip_level) {
    if (lower_case(path.extension().string()) == ".png") return PngReader().read(path);
    return decode_with_oiio(path, mip_level);
}

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

}  // namespace texkiln::test
