#include "core/image/modules/plain.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <tiffio.h>

#include <algorithm>
#include <memory>
#include <string>

namespace texkiln::image::modules {
namespace {

void require(bool is_plain) {
    if (!is_plain) throw std::runtime_error("it is not a plain image");
}

Samples read_exr(const std::filesystem::path& path, Wanted wanted) {
    Imf::InputFile file(path.c_str());
    const Imf::Header& header = file.header();
    const Imath::Box2i window = header.dataWindow();
    require(window == header.displayWindow() && window.min == Imath::V2i(0, 0));
    require(!header.hasType() || !header.type().starts_with("deep"));
    std::string names;
    for (auto at = header.channels().begin(); at != header.channels().end(); ++at) {
        const Imf::Channel& channel = at.channel();
        require(channel.type != Imf::UINT && channel.xSampling == 1 && channel.ySampling == 1 &&
                std::string_view(at.name()).size() == 1);
        names.insert(0, at.name());  // They are stored in alphabetical order.
    }
    require(names == "Y" || names == "RGB" || names == "RGBA");
    const auto channels = static_cast<int>(names.size());
    check_sample_count(window.max.x + 1, window.max.y + 1, channels);
    Samples samples = {{window.max.x + 1, window.max.y + 1, channels, true}};
    if (wanted == Wanted::size) return samples;

    auto* const values = samples.make_room<float>();
    Imf::FrameBuffer slices;
    for (int c = 0; c < channels; ++c) {
        slices.insert(names.substr(c, 1),
                      Imf::Slice(Imf::FLOAT, reinterpret_cast<char*>(values + c),
                                 channels * sizeof(float), samples.per_row() * sizeof(float)));
    }
    file.setFrameBuffer(slices);
    file.readPixels(0, window.max.y);
    return samples;
}

class Tiff {
public:
    explicit Tiff(const std::filesystem::path& path) {
        const auto ignore = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
        TIFFOpenOptions* const options = TIFFOpenOptionsAlloc();
        TIFFOpenOptionsSetErrorHandlerExtR(options, ignore, nullptr);
        TIFFOpenOptionsSetWarningHandlerExtR(options, ignore, nullptr);
        tiff_.reset(TIFFOpenExt(path.c_str(), "rm", options));
        TIFFOpenOptionsFree(options);
        require(tiff_ != nullptr && TIFFIsTiled(tiff_.get()) == 0);
    }

    template <class Value = std::uint16_t>
    Value field(std::uint32_t tag) const {
        Value value = 0;
        require(TIFFGetFieldDefaulted(tiff_.get(), tag, &value) == 1);
        return value;
    }

    int length(std::uint32_t tag) const {
        return static_cast<int>(std::min<std::uint32_t>(field<std::uint32_t>(tag), INT32_MAX));
    }

    bool has_straight_alpha() const {
        std::uint16_t count = 0;
        const std::uint16_t* kinds = nullptr;
        return TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds) == 1 && count == 1 &&
               kinds[0] == EXTRASAMPLE_UNASSALPHA;
    }

    template <class Sample>
    void read_strips(Samples& samples) const {
        auto* const values = samples.make_room<Sample>();
        const int height = samples.size.height;
        const int rows = std::clamp(length(TIFFTAG_ROWSPERSTRIP), 1, height);
        for (int top = 0; top < height; top += rows) {
            const auto bytes = static_cast<tmsize_t>(std::min(rows, height - top) *
                                                     samples.per_row() * sizeof(Sample));
            require(TIFFReadEncodedStrip(tiff_.get(), top / rows, values + top * samples.per_row(),
                                         bytes) == bytes);
        }
    }

private:
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_ = {nullptr, TIFFClose};
};

Samples read_tiff(const std::filesystem::path& path, Wanted wanted) {
    const Tiff tiff(path);
    const int channels = tiff.field(TIFFTAG_SAMPLESPERPIXEL);
    const int bits = tiff.field(TIFFTAG_BITSPERSAMPLE);
    require(channels == 1 || channels == 3 || (channels == 4 && tiff.has_straight_alpha()));
    require(tiff.field(TIFFTAG_PHOTOMETRIC) ==
            (channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB));
    require(bits == 8 || bits == 16 || bits == 32);
    require(tiff.field(TIFFTAG_SAMPLEFORMAT) ==
            (bits == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT));
    require(tiff.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG &&
            tiff.length(TIFFTAG_IMAGEDEPTH) == 1);
    Samples samples = {
        {tiff.length(TIFFTAG_IMAGEWIDTH), tiff.length(TIFFTAG_IMAGELENGTH), channels, bits == 32}};
    check_sample_count(samples.size.width, samples.size.height, channels);
    if (wanted == Wanted::size) return samples;

    if (bits == 8) tiff.read_strips<std::uint8_t>(samples);
    if (bits == 16) tiff.read_strips<std::uint16_t>(samples);
    if (bits == 32) tiff.read_strips<float>(samples);
    return samples;
}

}  // namespace

const Plain texkiln_plain = {.read_exr = read_exr, .read_tiff = read_tiff};

}  // namespace texkiln::image::modules
