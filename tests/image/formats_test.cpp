#include <doctest/doctest.h>

#include <array>
#include <cstring>

#include "tests/image/error_from.h"
#include "tests/image/picture.h"
#include "tests/image/scratch_folder.h"

namespace texkiln::test {
namespace {

using namespace image;
using namespace std::string_literals;

/// Every depth and channel count of a format.
std::vector<FileSpec> variants(const Format& format, int width, int height) {
    std::vector<FileSpec> specs;
    for (const Depth depth : format.depths) {
        for (const int channels : format.channel_counts) {
            specs.push_back({&format, depth, channels, width, height});
        }
    }
    return specs;
}

std::string label(const FileSpec& spec) {
    return std::to_string(spec.width) + "x" + std::to_string(spec.channels) + "_" +
           std::string(name_of(spec.depth)) + "." + std::string(spec.format->extensions.front());
}

std::string as_text(const Picture& picture) {
    return {picture.bytes.begin(), picture.bytes.end()};
}

Picture row_of_floats(std::string_view extension, int channels, const std::vector<float>& values) {
    Picture picture = {spec_for(extension, static_cast<int>(values.size()) / channels, 1)};
    picture.spec.depth = Depth::f32;
    picture.spec.channels = channels;
    picture.values = values;
    picture.bytes.resize(values.size() * sizeof(float));
    std::memcpy(picture.bytes.data(), values.data(), picture.bytes.size());
    return picture;
}

TEST_CASE("formats and depths are found in any letter case") {
    CHECK(format_for("PnG").container == Container::png);
    CHECK(&format_for("jpg") == &format_for("JPEG"));
    CHECK(format_for("r16").depths == std::vector{Depth::u16});
    CHECK(depth_named("HALF") == Depth::half);
    for (const Depth depth : format_for("npy").depths) CHECK(depth_named(name_of(depth)) == depth);
}

TEST_CASE("an unknown format or depth gets a suggestion") {
    CHECK(error_from([] { format_for("pgn"); }) ==
          "unknown image format 'pgn'; did you mean 'png'?");
    CHECK(error_from([] { depth_named("flaot"); }) ==
          "unknown depth 'flaot'; did you mean 'float'?");
    CHECK(error_from([] { depth_named("32"); }) ==
          "unknown depth '32'; choose from: 8, 16, half, float");
}

TEST_CASE("every image format reads back at every depth, channel count and small width") {
    const ScratchFolder folder;
    const std::array<std::string, 4> types = {"uint8", "uint16", "half", "float"};
    for (const Format& format : formats()) {
        const bool text =
            format.container == Container::csv || format.container == Container::c_header;
        if (format.holds_volumes() || text) continue;
        const bool jpeg = format.container == Container::jpeg;
        const bool hdr = format.container == Container::hdr;
        const float tolerance = jpeg ? 0.03f : hdr ? 1 / 256.0f : 1e-7f;
        for (int width = 1; width <= 33; ++width) {
            for (const FileSpec& spec : variants(format, width, 39)) {
                // Noise in the fourth channel also shows that alpha leaves the others alone.
                const Picture picture = paint(spec, jpeg ? smooth : white_noise);
                const auto path = folder / label(spec);
                CAPTURE(path);
                const std::uint64_t size = write(path, picture);
                CHECK(size == file_size(path));
                const Decoded decoded = decode(path);
                CHECK(decoded.type == types[static_cast<int>(spec.depth)]);
                CHECK(difference(decoded, picture) <= tolerance);
            }
        }
    }
}

TEST_CASE("JPEG, TGA and BMP do not depend on how the rows were shared among bands") {
    const ScratchFolder folder;
    for (const std::string extension : {"jpg", "tga", "bmp"}) {
        CAPTURE(extension);
        // High enough that JPEG's eight restart markers come round again.
        const Picture picture = paint(spec_for(extension, 45, 333), smooth);
        write(folder / ("a." + extension), picture, 96);
        write(folder / ("b." + extension), picture, 333);
        CHECK((read_file(folder / ("a." + extension)) == read_file(folder / ("b." + extension))));
        CHECK(difference(decode(folder / ("a." + extension)), picture) <=
              (extension == "jpg" ? 0.03f : 1e-7f));
    }
}

TEST_CASE("a colour survives under an alpha of zero") {
    const ScratchFolder folder;
    for (const char* extension : {"png", "exr", "tif", "tga", "bmp"}) {
        FileSpec spec = spec_for(extension, 4, 4);
        spec.channels = 4;
        spec.color = true;
        const Picture picture =
            spec.depth == Depth::f32
                ? row_of_floats(extension, 4, {0.8f, 0.4f, 0.2f, 0})
                : paint(spec, [](int x, int, int channel) { return channel == 3 ? x : 200; });
        const auto path = folder / label(spec);
        CAPTURE(path);
        write(path, picture);
        CHECK(difference(decode(path), picture) <= 1e-7f);
    }
}

TEST_CASE("the same picture gives the same bytes, with any number of threads") {
    const ScratchFolder folder;
    for (const Format& format : formats()) {
        Picture picture = paint(spec_for(format.extensions.front(), 200, 150), smooth);
        CAPTURE(label(picture.spec));
        write(folder / "first/a", picture, 64);
        picture.spec.threads = 3;
        write(folder / "second/a", picture, 64);
        CHECK((read_file(folder / "first/a") == read_file(folder / "second/a")));
    }
}

TEST_CASE("EXR and TIFF do not record when they were written") {
    const ScratchFolder folder;
    for (const char* extension : {"exr", "tif"}) {
        write(folder / "image", paint(spec_for(extension, 4, 4), smooth));
        const std::string file = read_file(folder / "image");
        // Both formats spell a time as YYYY:MM:DD hh:mm:ss.
        for (std::size_t i = 0; i + 6 < file.size(); ++i) {
            REQUIRE_FALSE((file[i] == ':' && file[i + 3] == ':' && file[i + 6] == ' '));
        }
    }
}

TEST_CASE("EXR and TIFF read back from each way of compressing, and a flat image shrinks") {
    const ScratchFolder folder;
    const Paint flat = [](int, int, int channel) { return 40 * channel; };
    for (const char* extension : {"exr", "tif"}) {
        std::vector<FileSpec> specs = variants(format_for(extension), 150, 70);
        specs.push_back(spec_for(extension, widest_aligned + 1, 2));
        for (FileSpec spec : specs) {
            const auto path = folder / label(spec);
            CAPTURE(path);
            for (const Paint& level : {Paint(white_noise), Paint(smooth), flat}) {
                const Picture picture = paint(spec, level);
                const int rows = spec.width > widest_aligned ? 1 : 64;
                const std::uint64_t fast = write(path, picture, rows);
                CHECK(difference(decode(path), picture) <= 1e-7f);
                Picture small = picture;
                small.spec.compression = Compression::small;
                CHECK(write(path, small, rows) <= fast + fast / 10);
                CHECK(difference(decode(path), picture) <= 1e-7f);
            }
            CHECK(write(path, paint(spec, flat)) < 700 + spec.row_bytes() * spec.height / 50);
        }
    }
}

TEST_CASE("EXR and TIFF keep floats outside 0 to 1") {
    const ScratchFolder folder;
    for (const char* extension : {"exr", "tif"}) {
        const Picture picture = row_of_floats(extension, 1, {-3.25f, 1e-20f, 1e30f});
        write(folder / label(picture.spec), picture);
        CHECK(decode(folder / label(picture.spec)).values == picture.values);
    }
}

TEST_CASE("HDR saturates where its bytes would wrap around") {
    const ScratchFolder folder;
    write(folder / "a.hdr", row_of_floats("hdr", 3, {3e38f, 3e38f, 3e38f, 1, -0.5f, 1}));
    const Decoded decoded = decode(folder / "a.hdr");
    CHECK(decoded.values[0] > 1.6e38f);
    CHECK(decoded.values[4] < 0.01f);
}

TEST_CASE("TGA is uncompressed") {
    const ScratchFolder folder;
    const Picture flat = paint(spec_for("tga", 100, 100), [](int, int, int) { return 7; });
    CHECK(write(folder / "a.tga", flat) == 18 + 100 * 100);
}

TEST_CASE("RAW is the samples and nothing else, and NPY adds 128 bytes") {
    const ScratchFolder folder;
    for (const char* extension : {"raw", "r16", "npy"}) {
        for (FileSpec spec : variants(format_for(extension), 5, 3)) {
            CAPTURE(label(spec));
            spec.slices = 4;
            spec.frames = 2;
            const Picture picture = paint(spec, white_noise);
            write(folder / "array", picture, 5);
            const std::size_t header = spec.format->container == Container::npy ? 128 : 0;
            CHECK(read_file(folder / "array").substr(header) == as_text(picture));
        }
    }
}

TEST_CASE("an NPY shape drops frames, slices and channels where they are 1") {
    const ScratchFolder folder;
    const auto check = [&](const FileSpec& spec, const std::string& type,
                           const std::string& shape) {
        write(folder / "a.npy", paint(spec, smooth));
        std::string header = "\x93NUMPY\x01\x00\x76\x00{'descr': '"s + type +
                             "', 'fortran_order': False, 'shape': " + shape + ", }";
        header.resize(127, ' ');
        CHECK(read_file(folder / "a.npy").substr(0, 128) == header + '\n');
    };
    const Format* npy = &format_for("npy");
    check({npy, Depth::f32, 1, 1, 1}, "<f4", "(1, 1)");
    check({npy, Depth::u8, 2, 5, 3}, "|u1", "(3, 5, 2)");
    check({npy, Depth::u16, 1, 5, 3, 4}, "<u2", "(4, 3, 5)");
    check({npy, Depth::half, 4, 5, 3, 6, 7}, "<f2", "(7, 6, 3, 5, 4)");
}

TEST_CASE("sizes that a format would corrupt are refused") {
    const auto refusal = [](std::string_view extension, int width, int height) {
        return error_from([&] { check_fits(spec_for(extension, width, height)); });
    };
    CHECK(refusal("tga", 65535, 1).empty());
    CHECK(refusal("tga", 1, 65536) ==
          "1x65536 is too large for TGA: a side can be at most 65535; "
          "PNG, EXR and TIFF hold larger images");
    CHECK(refusal("jpg", 65500, 1).empty());
    CHECK_FALSE(refusal("jpg", 65501, 1).empty());
    for (const char* extension : {"bmp", "jpg", "hdr"}) {
        CHECK(refusal(extension, 26000, 26000).empty());
        CHECK_FALSE(refusal(extension, 27000, 27000).empty());
    }
    CHECK_FALSE(refusal("bmp", 1, 600'000'000).empty());  // Only its padding overflows.
    CHECK(refusal("png", 100000, 100000).empty());
}

}  // namespace
}  // namespace texkiln::test
