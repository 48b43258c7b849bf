#include "core/image/png/png_reader.h"

#include <png.h>

#include <array>
#include <new>
#include <stdexcept>

namespace texkiln::image::png {
namespace {

constexpr int signature_bytes = 8;

class Reader {
public:
    Reader() = default;
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    PictureSize read_header(std::FILE* file) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, file, fetch);
        png_set_sig_bytes(png_, signature_bytes);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_read_info(png_, info_);
        const auto width = static_cast<int>(png_get_image_width(png_, info_));
        const auto height = static_cast<int>(png_get_image_height(png_, info_));
        check_sample_count(width, height, 1);  // Before libpng makes room for a row.
        png_set_expand(png_);  // Palettes, depths below 8, and a transparent colour.
        png_set_swap(png_);
        passes_ = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        const int channels = png_get_channels(png_, info_);
        check_sample_count(width, height, channels);
        return {width, height, channels};
    }

    void read_values(Samples& samples) {
        const std::size_t row_bytes = png_get_rowbytes(png_, info_);
        auto* const bytes = png_get_bit_depth(png_, info_) == 16
                                ? reinterpret_cast<png_byte*>(samples.make_room<std::uint16_t>())
                                : samples.make_room<std::uint8_t>();
        for (int pass = 0; pass < passes_; ++pass) {
            for (int y = 0; y < samples.size.height; ++y) {
                png_read_row(png_, bytes + y * row_bytes, nullptr);
            }
        }
        png_read_end(png_, nullptr);
    }

private:
    static void fetch(png_struct* png, png_byte* bytes, std::size_t count) {
        auto* const file = static_cast<std::FILE*>(png_get_io_ptr(png));
        if (std::fread(bytes, 1, count, file) < count) fail(png, "it ends too early");
    }

    [[noreturn]] static void fail(png_struct* /*png*/, const char* message) {
        throw std::runtime_error(message);
    }

    /// Warnings are about chunks that we do not use, such as colour profiles.
    static void ignore(png_struct* /*png*/, const char* /*message*/) {}

    png_struct* png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, ignore);
    png_info* info_ = png_create_info_struct(png_);
    int passes_ = 1;
};

}  // namespace

bool skip_signature(std::FILE* file) {
    std::array<png_byte, signature_bytes> bytes;
    return std::fread(bytes.data(), bytes.size(), 1, file) == 1 &&
           png_sig_cmp(bytes.data(), 0, bytes.size()) == 0;
}

Samples read(std::FILE* file, Wanted wanted) {
    Reader reader;
    Samples samples = {reader.read_header(file)};
    if (wanted == Wanted::values) reader.read_values(samples);
    return samples;
}

}  // namespace texkiln::image::png
