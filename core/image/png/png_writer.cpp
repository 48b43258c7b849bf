// PNG's chunks. Each band becomes one IDAT chunk, and together they hold one zlib stream.
// In an animation each later frame is a stream of its own, in numbered fdAT chunks.
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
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
        if (!is_animated()) return;
        std::array<uint8_t, 8> control = {};  // It ends with 0 plays, which is for ever.
        store_big_endian(spec.slices * spec.frames, control.data());
        write_chunk("acTL", control);
    }

    void encode(Band& band) const override {
        if (filtered_size(band) > png::largest_piece) file_.fail("its rows are too long for PNG");
        if (spec_.depth == Depth::u16) png::swap_byte_pairs({band.bytes.data(), band.bytes.size()});
        png::filter_rows(band.bytes.span(), spec_.row_bytes(), spec_.pixel_bytes(), band.scratch);
        const std::span<const uint8_t> filtered = band.scratch.span();
        band.checksum = libdeflate_adler32(empty_adler, filtered.data(), filtered.size());

        band.bytes.resize(chunk_head + png::zlib_header.size() +
                          png::deflate_room(filtered.size()) + chunk_tail);
        uint8_t* end = band.bytes.data() + chunk_head;
        if (band.first_row % spec_.height == 0) end = std::ranges::copy(png::zlib_header, end).out;
        end += spec_.compression == Compression::small ? png::deflate_small(filtered, end)
                                                       : png::deflate_fast(filtered, end);
        band.bytes.resize(end + chunk_tail - band.bytes.data());
        if (band.first_row < spec_.height)
            seal_chunk("IDAT", {band.bytes.data(), band.bytes.size()});
    }

    void append(const Band& band) override {
        const bool first_frame = band.first_row < spec_.height;
        if (is_animated() && band.first_row % spec_.height == 0) start_frame();
        adler_ = adler32_combine(adler_, band.checksum, static_cast<z_off_t>(filtered_size(band)));
        const std::span<const uint8_t> chunk = band.bytes.span();
        if (first_frame) {
            file_.write(chunk);
        } else {
            write_numbered("fdAT",
                           chunk.subspan(chunk_head, chunk.size() - chunk_head - chunk_tail));
        }
        if ((band.first_row + band.rows) % spec_.height == 0) end_stream(first_frame);
    }

    std::uint64_t finish() override {
        write_chunk("IEND", {});
        return file_.finish();
    }

private:
    bool is_animated() const { return spec_.format->container == Container::apng; }

    void start_frame() {
        // The delay is a fraction of two 16-bit numbers.
        const uint32_t ticks = spec_.frames_per_second < 65 ? 1000 : 50;
        const auto ticks_per_second =
            static_cast<uint32_t>(std::lround(ticks * spec_.frames_per_second));
        std::array<uint8_t, 22> control = {};  // At no offset, and replacing all that was there.
        store_big_endian(spec_.width, &control[0]);
        store_big_endian(spec_.height, &control[4]);
        store_big_endian(ticks << 16 | ticks_per_second, &control[16]);
        write_numbered("fcTL", control);
    }

    void end_stream(bool first_frame) {
        const auto ending = png::zlib_ending(std::exchange(adler_, empty_adler));
        if (first_frame) return write_chunk("IDAT", ending);
        write_numbered("fdAT", ending);
    }

    void write_numbered(std::string_view type, std::span<const uint8_t> data) {
        std::vector<uint8_t> numbered(4 + data.size());
        store_big_endian(sequence_++, numbered.data());
        std::copy(data.begin(), data.end(), &numbered[4]);
        write_chunk(type, numbered);
    }

    size_t filtered_size(const Band& band) const { return (spec_.row_bytes() + 1) * band.rows; }

    void write_chunk(std::string_view type, std::span<const uint8_t> data) {
        std::vector<uint8_t> chunk(chunk_head + data.size() + chunk_tail);
        std::copy(data.begin(), data.end(), &chunk[chunk_head]);
        seal_chunk(type, chunk);
        file_.write(chunk);
    }

    uint32_t adler_ = empty_adler;
    uint32_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<Writer> open_png(const std::filesystem::path& path, const FileSpec& spec) {
    return std::make_unique<PngWriter>(path, spec);
}

}  // namespace texkiln::image
