#include "core/image/writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/base/error.h"
#include "core/image/file_writer.h"
#include "core/image/temporary_file.h"

namespace texkiln::image {
namespace {

constexpr std::int64_t largest_int = std::numeric_limits<int>::max();

struct Limits {
    std::int64_t side = largest_int;
    std::int64_t pixels = largest_int * largest_int;
};

Limits limits_of(const FileSpec& spec) {
    // stb counts samples, and a BMP's bytes with their header and row padding, in an int.
    const std::int64_t stb_pixels = largest_int / spec.channels;
    const std::int64_t bmp_overhead = 128 + std::int64_t{3} * spec.height;
    switch (spec.format->container) {
        case Container::tga: return {.side = 65535, .pixels = stb_pixels};
        case Container::jpeg: return {.side = 65500, .pixels = stb_pixels};  // libjpeg's limit.
        case Container::bmp: return {.pixels = stb_pixels - bmp_overhead / spec.channels};
        case Container::hdr: return {.side = largest_int / 4, .pixels = stb_pixels};
        case Container::ktx2:
        case Container::dds:
            // Far more than a GPU takes, and DDS counts the bytes of such a level in 32 bits.
            return {.side = is_blocks(spec.compression) ? widest_aligned - 4 : largest_int};
        case Container::png:
        case Container::apng:
        case Container::exr:
        case Container::tiff:
        case Container::csv:
        case Container::c_header:
        case Container::cube:
        case Container::npy:
        case Container::raw: break;
    }
    return {};
}

}  // namespace

void check_fits(const FileSpec& spec) {
    const auto refuse = [&](std::string_view reason) {
        throw Error(fmt::format("{}x{} is too large for {}: {}", spec.width, spec.height,
                                spec.format->name, reason),
                    "PNG, EXR and TIFF hold larger images");
    };
    const Limits limits = limits_of(spec);
    if (std::max(spec.width, spec.height) > limits.side) {
        refuse(fmt::format("a side can be at most {}", limits.side));
    }
    if (std::int64_t{spec.width} * spec.height > limits.pixels) {
        refuse("it would take 2^31 samples or more");
    }
}

std::unique_ptr<Writer> open_writer(const std::filesystem::path& path, const FileSpec& spec) {
    check_fits(spec);
    switch (spec.format->container) {
        case Container::png:
        case Container::apng: return open_png(path, spec);
        case Container::exr:
        case Container::tiff: return open_chunked(path, spec);
        case Container::tga:
        case Container::bmp:
        case Container::jpeg:
        case Container::hdr: return open_with_stb(path, spec);
        case Container::csv:
        case Container::c_header: return open_text(path, spec);
        case Container::npy: return open_npy(path, spec);
        case Container::ktx2:
        case Container::dds: return open_texture(path, spec);
        case Container::cube: return open_cube(path, spec);
        case Container::raw: break;
    }
    return std::make_unique<FileWriter>(path, spec);
}

void remove_unfinished_files() noexcept {
    TemporaryFile::remove_all();
}

}  // namespace texkiln::image
