// The only code of ours that links OpenImageIO.
#include "core/image/oiio/module.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <utility>

namespace texkiln::image::oiio {
namespace {

/// OpenImageIO overlooks some failed writes, so the proxy keeps the failure for us to ask about.
class SinkProxy final : public OIIO::Filesystem::IOProxy {
public:
    explicit SinkProxy(Sink sink) : IOProxy("", Write), sink_(std::move(sink)) {}

    const char* proxytype() const override { return "texkiln"; }
    std::size_t size() const override { return size_; }

    std::size_t write(const void* bytes, std::size_t count) override {
        try {
            if (!failure_) sink_(m_pos, {static_cast<const std::uint8_t*>(bytes), count});
        } catch (...) {
            failure_ = std::current_exception();
        }
        m_pos += static_cast<std::int64_t>(count);
        size_ = std::max<std::size_t>(size_, m_pos);
        return count;
    }

    void throw_if_failed() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    Sink sink_;
    std::size_t size_ = 0;
    std::exception_ptr failure_;
};

/// OpenEXR has one pool for the process, by default as large as the machine. Ours is as large as
/// any file has asked for, since shrinking it would disturb the files that are still open.
void reserve_exr_threads(int threads) {
    static std::mutex mutex;
    static int reserved = 0;
    const std::lock_guard lock(mutex);
    reserved = std::max(reserved, threads);
    constexpr int no_pool = -1;
    OIIO::attribute("exr_threads", reserved > 1 ? reserved : no_pool);
}

OIIO::TypeDesc type_of(Depth depth) {
    switch (depth) {
        case Depth::u8: return OIIO::TypeDesc::UINT8;
        case Depth::u16: return OIIO::TypeDesc::UINT16;
        case Depth::half: return OIIO::TypeDesc::HALF;
        case Depth::f32: break;
    }
    return OIIO::TypeDesc::FLOAT;
}

OIIO::ImageSpec describe(const FileSpec& spec) {
    OIIO::ImageSpec image(spec.width, spec.height, spec.channels, type_of(spec.depth));
    image.attribute("compression", spec.compression == Compression::small ? "zip:6" : "zip:1");
    image.attribute("DateTime", "1970:01:01 00:00:00");  // Or it would be the current time.
    if (spec.format->container == Container::tiff) {
        // No colour space is named: readers assume sRGB, and the Exif directory that OpenImageIO
        // 2.4 would add for it corrupts a file written through a proxy.
        image.attribute("oiio:UnassociatedAlpha", 1);
        image.attribute("tiff:half", 1);  // Or half would be widened to float.
    }
    return image;
}

class ScanlineEncoder final : public Encoder {
public:
    ScanlineEncoder(const FileSpec& spec, Sink sink)
        : proxy_(std::move(sink)),
          row_bytes_(spec.row_bytes()),
          exr_(spec.format->container == Container::exr) {
        const std::string name = exr_ ? "image.exr" : "image.tif";
        if (exr_) reserve_exr_threads(spec.threads);
        output_ = OIIO::ImageOutput::create(name, &proxy_);
        if (!output_) throw std::runtime_error(OIIO::geterror());
        check(output_->open(name, describe(spec)));
    }

    void write_rows(std::span<const std::uint8_t> rows) override {
        const int count = static_cast<int>(rows.size() / row_bytes_);
        const OIIO::TypeDesc type = output_->spec().format;
        if (exr_) {
            check(output_->write_scanlines(next_row_, next_row_ + count, 0, type, rows.data()));
        } else {
            // Given several rows, TIFF starts a thread per core, and its bytes come to depend on
            // how many there are.
            for (int i = 0; i < count; ++i) {
                check(output_->write_scanline(next_row_ + i, 0, type, &rows[i * row_bytes_]));
            }
        }
        next_row_ += count;
    }

    void close() override { check(output_->close()); }

private:
    void check(bool succeeded) const {
        proxy_.throw_if_failed();
        if (!succeeded) throw std::runtime_error(output_->geterror());
    }

    SinkProxy proxy_;
    std::unique_ptr<OIIO::ImageOutput> output_;
    std::size_t row_bytes_;
    bool exr_;
    int next_row_ = 0;
};

std::unique_ptr<Encoder> open_encoder(const FileSpec& spec, Sink sink) {
    return std::make_unique<ScanlineEncoder>(spec, std::move(sink));
}

Picture read(const std::filesystem::path& path) {
    OIIO::ImageSpec wishes;
    wishes.attribute("oiio:UnassociatedAlpha", 1);
    const auto input = OIIO::ImageInput::open(path.string(), &wishes);
    if (!input) throw std::runtime_error(OIIO::geterror());
    const OIIO::ImageSpec& spec = input->spec();
    const std::size_t samples = std::size_t{1} * spec.width * spec.height * spec.nchannels;
    if (spec.depth > 1) throw std::runtime_error("it is a volume");
    if (samples == 0 || samples > most_samples_read)
        throw std::runtime_error("it is empty or too large");

    Picture picture = {spec.width, spec.height, spec.nchannels, std::vector<float>(samples),
                       spec.format.is_floating_point()};
    const bool whole =
        input->read_image(0, 0, 0, spec.nchannels, OIIO::TypeFloat, picture.values.data());
    if (!whole || input->has_error()) throw std::runtime_error(input->geterror());
    return picture;
}

PictureSize measure(const std::filesystem::path& path) {
    const auto input = OIIO::ImageInput::open(path.string());
    if (!input) throw std::runtime_error(OIIO::geterror());
    return {input->spec().width, input->spec().height};
}

}  // namespace

const Module texkiln_oiio_module = {.open_encoder = open_encoder, .read = read, .measure = measure};

}  // namespace texkiln::image::oiio
