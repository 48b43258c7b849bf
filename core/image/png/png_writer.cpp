// PNG's chunks. Each band becomes one IDAT chunk, and together they hold one zlib stream.
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/image/file_writer.h"
#include "core/image/png/deflate.h"
#include "core/image/png/filter.h"

namespace texkiln::image {
namespace {

using std::size_t;
using std::uint32_t;
using std::uint8_t;

constexpr size_t chunk_head = 8;  // Its length and type.
constexpr size_t chunk_tail = 4;  // Its CRC.
constexpr uint32_t empty_adler = 1;

void store_big_endian(uint32_t value, uint8_t* out) {
    for (int i = 0; i < 4; ++i) out[i] = value >> (24 - 8 * i);
}

/// Fills in the head and tail around the data that `chunk` already holds.
void seal_chunk(std::string_view type, std::span<uint8_t> chunk) {
    const size_t size = chunk.size() - chunk_head - chunk_tail;
    store_big_endian(size, chunk.data());
    std::copy(type.begin(), type.end(), &chunk[4]);
    store_big_endian(libdeflate_crc32(0, &chunk[4], type.size() + size), &chunk[chunk_head + size]);
}

uint8_t color_type(int channels) {
    return channels == 1 ? 0 : channels == 3 ? 2 : 6;
}

class PngWriter final : public FileWriter {
public:
    PngWriter(const std::filesystem::path& path, const FileSpec& spec) : FileWriter(path, spec) {
        std::array<uint8_t, 13> header = {};
        store_big_endian(spec.width, &header[0]);
        store_big_endian(spec.height, &header[4]);
        header[8] = 8 * bytes_per_sample(spec.depth);
        header[9] = color_type(spec.channels);

        file_.write("\x89PNG\r\n\x1a\n");
        write_chunk("IHDR", header);
        // Data gets no chunk at all: even a gamma of 1 makes some readers convert the values.
        constexpr std::array<uint8_t, 1> perceptual_intent = {0};
        if (spec.color) write_chunk("sRGB", perceptual_intent);
    }

    void encode(Band& band) const override {
        if (filtered_size(band) > png::largest_piece) file_.fail("its rows are too long for PNG");
        if (spec_.depth == Depth::u16) png::swap_byte_pairs({band.bytes.data(), band.bytes.size()});
        png::filter_rows(band.bytes.span(), spec_.row_bytes(), spec_.pixel_bytes(), band.scratch);
        const std::span<const uint8_t> filtered = band.scratch.span();
        band.checksum = libdeflate_adler32(empty_adler, filtered.data(), filtered.size());

        constexpr std::array<uint8_t, 2> zlib_header = {0x78, 0x01};
        band.bytes.resize(chunk_head + zlib_header.size() + png::deflate_room(filtered.size()) +
                          chunk_tail);
        uint8_t* end = band.bytes.data() + chunk_head;
        if (band.first_row == 0) end = std::copy(zlib_header.begin(), zlib_header.end(), end);
        end += spec_.compression == Compression::small ? png::deflate_small(filtered, end)
                                                       : png::deflate_fast(filtered, end);
        band.bytes.resize(end + chunk_tail - band.bytes.data());
        seal_chunk("IDAT", {band.bytes.data(), band.bytes.size()});
    }

    void append(const Band& band) override {
        adler_ = adler32_combine(adler_, band.checksum, static_cast<z_off_t>(filtered_size(band)));
        file_.write(band.bytes.span());
    }

    std::uint64_t finish() override {
        std::array<uint8_t, 6> ending = {0x03, 0x00};  // An empty last block, then the checksum.
        store_big_endian(adler_, &ending[2]);
        write_chunk("IDAT", ending);
        write_chunk("IEND", {});
        return file_.finish();
    }

private:
    size_t filtered_size(const Band& band) const { return (spec_.row_bytes() + 1) * band.rows; }

    void write_chunk(std::string_view type, std::span<const uint8_t> data) {
        std::vector<uint8_t> chunk(chunk_head + data.size() + chunk_tail);
        std::copy(data.begin(), data.end(), &chunk[chunk_head]);
        seal_chunk(type, chunk);
        file_.write(chunk);
    }

    uint32_t adler_ = empty_adler;
};

}  // namespace

std::unique_ptr<Writer> open_png(const std::filesystem::path& path, const FileSpec& spec) {
    return std::make_unique<PngWriter>(path, spec);
}

}  // namespace texkiln::image
