// Reading what other programs save.
#include "core/image/reader.h"

#include <OpenImageIO/imageio.h>
#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>

#include "tests/image/error_from.h"
#include "tests/image/picture.h"
#include "tests/image/scratch_folder.h"

namespace texkiln::test {
namespace {

namespace fs = std::filesystem;
using Values = std::vector<float>;

class Saved : public ScratchFolder {
public:
    image::Picture by_oiio(const std::string& name, const OIIO::ImageSpec& spec,
                           const Values& values) const {
        const auto output = OIIO::ImageOutput::create(name);
        REQUIRE(output->open((path() / name).string(), spec));
        REQUIRE(output->write_image(OIIO::TypeFloat, values.data()));
        REQUIRE(output->close());
        return read(name);
    }

    /// One row of two texels, whose `bytes` are in ffmpeg's pixel format `format`.
    image::Picture by_ffmpeg(const std::string& name, const std::string& format,
                             const std::string& bytes, const std::string& options = "") const {
        std::ofstream(path() / "raw") << bytes;
        const std::string command = "cd '" + path().string() +
                                    "' && ffmpeg -v error -y -f rawvideo -s 2x1 -pix_fmt " +
                                    format + " -i raw " + options + " " + name;
        REQUIRE(std::system(command.c_str()) == 0);
        return read(name);
    }

private:
    image::Picture read(const std::string& name) const {
        image::Picture picture = image::read_picture(path() / name);
        const image::PictureSize size = image::picture_size(path() / name);
        CHECK(size.width == picture.width);
        CHECK(size.height == picture.height);
        CHECK(size.channels == picture.channels);
        CHECK(size.is_float == picture.is_float);
        return picture;
    }
};

void check_codes(const image::Picture& picture, float top, const Values& codes) {
    CHECK_FALSE(picture.is_float);
    REQUIRE(picture.values.size() == codes.size());
    for (std::size_t i = 0; i < codes.size(); ++i) {
        CHECK(std::abs(picture.values[i] * top - codes[i]) < 0.01f);
    }
}

TEST_CASE_FIXTURE(Saved, "palettes, single bits, grey with alpha and 16 bits are read as stored") {
    using namespace std::string_literals;
    // Two indices, then a palette in the order blue, green, red, alpha.
    std::string indexed = "\1\0"s + "\x14\x32\x64\x80" + "\x03\x02\x01\xFF";
    indexed.resize(2 + 1024);
    check_codes(by_ffmpeg("a.png", "pal8", indexed), 255, {1, 2, 3, 255, 100, 50, 20, 128});
    check_codes(by_ffmpeg("a.tif", "pal8", indexed), 255, {1, 2, 3, 100, 50, 20});
    check_codes(by_ffmpeg("a.png", "monob", std::string(1, 0b0100'0000)), 1, {0, 1});
    for (const char* name : {"a.png", "a.tif"}) {
        CAPTURE(name);
        check_codes(by_ffmpeg(name, "ya8", "\x64\x80\xC8\0"s), 255, {100, 128, 200, 0});
        check_codes(by_ffmpeg(name, "gray16le", "\x01\x02\xFE\xFF"), 65535, {513, 65534});
    }
    check_codes(by_ffmpeg("a.png", "gray", "\x07\x09", "-flags +ildct"), 255, {7, 9});  // Adam7.
}

TEST_CASE_FIXTURE(Saved, "a TIFF's multiplied alpha is made straight") {
    const OIIO::ImageSpec spec(1, 1, 4, OIIO::TypeFloat);
    CHECK(by_oiio("a.tif", spec, {0.25f, 0.125f, 0, 0.5f}).values == Values{0.5f, 0.25f, 0, 0.5f});
}

TEST_CASE_FIXTURE(Saved, "an EXR is its display window, whatever its tiles and data window") {
    OIIO::ImageSpec spec(3, 2, 1, OIIO::TypeDesc::HALF);
    spec.tile_width = spec.tile_height = 16;
    spec.x = 9;  // One column overhangs on the left, and the first row is missing.
    spec.y = 21;
    spec.full_x = 10;
    spec.full_y = 20;
    spec.full_width = spec.full_height = 3;
    const image::Picture picture = by_oiio("a.exr", spec, {1, 2, 3, 4, 5, -6});
    CHECK(picture.is_float);
    CHECK(picture.width == 3);
    CHECK(picture.values == Values{0, 0, 0, 2, 3, 0, 5, -6, 0});
}

TEST_CASE_FIXTURE(Saved, "only an EXR's colour and alpha are read, and green is not alpha") {
    const auto read = [&](const std::vector<std::string>& names) {
        OIIO::ImageSpec spec(1, 1, static_cast<int>(names.size()), OIIO::TypeFloat);
        spec.channelnames = names;
        return by_oiio("a.exr", spec, {1, 2, 3, 4, 5, 6}).values;
    };
    CHECK(read({"R", "G"}) == Values{1, 2, 0});
    CHECK(read({"Y", "A"}) == Values{1, 2});
    CHECK(read({"R", "G", "B", "Z"}) == Values{1, 2, 3});
    CHECK(read({"R", "G", "B", "A", "mist.Y", "Z"}) == Values{1, 2, 3, 4});
}

TEST_CASE("what we write is read back, and is an error once it has been cut short") {
    const ScratchFolder folder;
    for (const std::string extension : {"png", "exr", "tif", "tga", "bmp", "jpg", "hdr"}) {
        CAPTURE(extension);
        const fs::path path = folder / ("a." + extension);
        const Picture painted = paint(spec_for(extension, 90, 70), smooth);
        const std::uint64_t size = write(path, painted);
        const image::Picture picture = image::read_picture(path);
        CHECK(picture.is_float == (extension == "exr" || extension == "hdr"));
        CHECK(difference({picture.width, picture.height, picture.channels, "", picture.values},
                         painted) <= (extension == "jpg" || extension == "hdr" ? 0.03f : 1e-7f));
        for (const std::uint64_t left : {size * 9 / 10, size / 2, std::uint64_t{12}, size * 0}) {
            CAPTURE(left);
            fs::resize_file(path, left);
            CHECK(error_from([&] { image::read_picture(path); }).starts_with("cannot read '"));
        }
    }
    CHECK(error_from([&] { image::picture_size("none.png"); }) ==
          "cannot read 'none.png': No such file or directory");
    CHECK(error_from([&] { image::read_picture("."); }) == "cannot read '.': it is a folder");
}

}  // namespace
}  // namespace texkiln::test
