// The only code of ours that links OpenEXR and libtiff.
#include "core/image/modules/containers.h"

#include <openexr.h>
#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <utility>

namespace texkiln::image::modules {
namespace {

class ExrFile final : public ChunkedFile {
public:
    ExrFile(const FileSpec& spec, int chunk_rows, Sink sink)
        : sink_(std::move(sink)), chunk_rows_(chunk_rows) {
        exr_context_initializer_t hooks = EXR_DEFAULT_CONTEXT_INITIALIZER;
        hooks.user_data = this;
        hooks.write_fn = write;
        hooks.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
        check(exr_start_write(&exr_.context, "image.exr", EXR_WRITE_FILE_DIRECTLY, &hooks));

        int part = 0;
        check(exr_add_part(exr_.context, nullptr, EXR_STORAGE_SCANLINE, &part));
        check(exr_initialize_required_attr_simple(
            exr_.context, part, spec.width, spec.height,
            chunk_rows == 1 ? EXR_COMPRESSION_ZIPS : EXR_COMPRESSION_ZIP));
        constexpr std::array names = {"R", "G", "B", "A"};
        for (int c = 0; c < spec.channels; ++c) {
            check(exr_add_channel(exr_.context, part, spec.channels == 1 ? "Y" : names[c],
                                  spec.depth == Depth::half ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                                  EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
        }
        check(exr_write_header(exr_.context));
    }

    void add(std::span<const std::uint8_t> chunk) override {
        check(exr_write_scanline_chunk(exr_.context, 0, next_row_, chunk.data(), chunk.size()));
        next_row_ += chunk_rows_;
    }

    void close() override { check(exr_finish(&exr_.context)); }

private:
    struct Handle {
        exr_context_t context = nullptr;
        ~Handle() { exr_finish(&context); }
    };

    static std::int64_t write(exr_const_context_t /*context*/, void* self, const void* bytes,
                              std::uint64_t size, std::uint64_t offset,
                              exr_stream_error_func_ptr_t /*complain*/) {
        const Sink& sink = static_cast<ExrFile*>(self)->sink_;
        return sink(offset, {static_cast<const std::uint8_t*>(bytes), size})
                   ? static_cast<std::int64_t>(size)
                   : -1;
    }

    static void check(exr_result_t result) {
        if (result != EXR_ERR_SUCCESS) {
            throw std::runtime_error(exr_get_default_error_message(result));
        }
    }

    Sink sink_;
    int chunk_rows_;
    int next_row_ = 0;
    Handle exr_;
};

class TiffFile final : public ChunkedFile {
public:
    TiffFile(const FileSpec& spec, int chunk_rows, Sink sink) : sink_(std::move(sink)) {
        open(spec);
        const auto set = [&](std::uint32_t tag, auto... values) {
            check(TIFFSetField(tiff_.get(), tag, values...) == 1);
        };
        const bool whole = is_integer(spec.depth);
        set(TIFFTAG_IMAGEWIDTH, spec.width);
        set(TIFFTAG_IMAGELENGTH, spec.height);
        set(TIFFTAG_ROWSPERSTRIP, chunk_rows);
        set(TIFFTAG_SAMPLESPERPIXEL, spec.channels);
        set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * bytes_per_sample(spec.depth)));
        set(TIFFTAG_SAMPLEFORMAT, whole ? SAMPLEFORMAT_UINT : SAMPLEFORMAT_IEEEFP);
        set(TIFFTAG_PHOTOMETRIC, spec.channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
        set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        set(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
        set(TIFFTAG_PREDICTOR, whole ? PREDICTOR_HORIZONTAL : PREDICTOR_FLOATINGPOINT);
        // Baseline TIFF demands a resolution. This one says only that texels are square.
        set(TIFFTAG_XRESOLUTION, 1.0);
        set(TIFFTAG_YRESOLUTION, 1.0);
        set(TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
        const std::uint16_t straight_alpha = EXTRASAMPLE_UNASSALPHA;
        if (spec.channels == 4) set(TIFFTAG_EXTRASAMPLES, 1, &straight_alpha);
    }

    void add(std::span<const std::uint8_t> chunk) override {
        // libtiff only reads the bytes, though it does not say so.
        check(TIFFWriteRawStrip(tiff_.get(), next_strip_++, const_cast<std::uint8_t*>(chunk.data()),
                                std::ssize(chunk)) >= 0);
    }

    void close() override { check(TIFFFlush(tiff_.get()) == 1); }

private:
    void open(const FileSpec& spec) {
        // Offsets are 32 bits unless it is BigTIFF, and noise may not shrink at all.
        const bool big = spec.row_bytes() * spec.height > 4'000'000'000;
        TIFFOpenOptions* const options = TIFFOpenOptionsAlloc();
        TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, this);
        TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, this);
        tiff_.reset(TIFFClientOpenExt(
            "image.tif", big ? "w8" : "w", this,
            [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, write, seek,
            [](thandle_t) { return 0; }, [](thandle_t self) { return of(self).size_; }, nullptr,
            nullptr, options));
        TIFFOpenOptionsFree(options);
        check(tiff_ != nullptr);
    }

    static TiffFile& of(thandle_t self) { return *static_cast<TiffFile*>(self); }

    static tmsize_t write(thandle_t self, void* bytes, tmsize_t size) {
        TiffFile& file = of(self);
        if (!file.sink_(file.at_, std::span(static_cast<const std::uint8_t*>(bytes), size))) {
            return -1;
        }
        file.at_ += size;
        file.size_ = std::max(file.size_, file.at_);
        return size;
    }

    static toff_t seek(thandle_t self, toff_t offset, int from) {
        TiffFile& file = of(self);
        return file.at_ = offset + (from == SEEK_CUR   ? file.at_
                                    : from == SEEK_END ? file.size_
                                                       : 0);
    }

    static int keep_message(TIFF* /*tiff*/, void* self, const char* /*function*/,
                            const char* format, va_list values) {
        std::array<char, 256>& message = of(self).message_;
        std::vsnprintf(message.data(), message.size(), format, values);
        return 1;
    }

    void check(bool succeeded) const {
        if (!succeeded) throw std::runtime_error(message_.data());
    }

    Sink sink_;
    toff_t at_ = 0;
    toff_t size_ = 0;
    std::uint32_t next_strip_ = 0;
    std::array<char, 256> message_ = {};
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_ = {nullptr, TIFFClose};
};

std::unique_ptr<ChunkedFile> open(const FileSpec& spec, int chunk_rows, Sink sink) {
    if (spec.format->container == Container::exr) {
        return std::make_unique<ExrFile>(spec, chunk_rows, std::move(sink));
    }
    return std::make_unique<TiffFile>(spec, chunk_rows, std::move(sink));
}

}  // namespace

const Containers texkiln_containers = {.open = open};

}  // namespace texkiln::image::modules
