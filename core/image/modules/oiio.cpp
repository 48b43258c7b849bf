// The only code of ours that links OpenImageIO.
#include "core/image/modules/oiio.h"

#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <stdexcept>

namespace texkiln::image::modules {
namespace {

std::unique_ptr<OIIO::ImageInput> open(const std::filesystem::path& path) {
    OIIO::ImageSpec wishes;
    wishes.attribute("oiio:UnassociatedAlpha", 1);
    auto input = OIIO::ImageInput::open(path.string(), &wishes);
    if (!input) throw std::runtime_error(OIIO::geterror());
    if (input->spec().depth > 1) throw std::runtime_error("it is a volume");
    return input;
}

bool is_format(const OIIO::ImageInput& input, std::string_view name) {
    return input.format_name() == name;
}

/// How many of the first channels are colour and alpha, rather than depth or further layers.
int picture_channels(const OIIO::ImageSpec& spec) {
    if (spec.z_channel > 0 && spec.z_channel < 4) return spec.z_channel;
    if (spec.nchannels <= 4) return spec.nchannels;
    return spec.alpha_channel == 1 || spec.alpha_channel == 3 ? spec.alpha_channel + 1 : 3;
}

struct Areas {
    OIIO::ROI stored;  ///< What is read from the file.
    OIIO::ROI window;  ///< The picture. An EXR's data may cover only a part of it, or overhang it.
};

Areas areas_of(const OIIO::ImageInput& input) {
    const OIIO::ImageSpec& spec = input.spec();
    Areas areas = {spec.roi(), is_format(input, "openexr") ? spec.roi_full() : spec.roi()};
    const int channels = picture_channels(spec);
    // OpenImageIO calls a TGA's grey and alpha red and green too.
    const bool is_red_and_green = channels == 2 && spec.alpha_channel != 1 &&
                                  spec.channel_name(1) == "G" && !is_format(input, "targa");
    areas.stored.chend = channels;
    areas.window.chend = is_red_and_green ? 3 : channels;
    for (const OIIO::ROI& area : {areas.stored, areas.window}) {
        check_sample_count(area.width(), area.height(), area.nchannels());
    }
    return areas;
}

/// Copies the part of `data` that lies in `window`. Texels and channels that it lacks are 0.
std::vector<float> reframed(const std::vector<float>& data, const OIIO::ROI& from,
                            const OIIO::ROI& window) {
    std::vector<float> values(window.npixels() * window.nchannels());
    const auto at = [](const OIIO::ROI& area, int x, int y) {
        return (std::size_t{1} * (y - area.ybegin) * area.width() + (x - area.xbegin)) *
               area.nchannels();
    };
    const OIIO::ROI shared = roi_intersection(from, window);
    for (int y = shared.ybegin; y < shared.yend; ++y) {
        for (int x = shared.xbegin; x < shared.xend; ++x) {
            std::copy_n(&data[at(from, x, y)], from.nchannels(), &values[at(window, x, y)]);
        }
    }
    return values;
}

void divide_by_alpha(std::vector<float>& values, int channels) {
    const int colors = channels - 1;
    for (std::size_t i = 0; i < values.size(); i += channels) {
        const float alpha = values[i + colors];
        for (int c = 0; c < colors && alpha > 0; ++c) values[i + c] /= alpha;
    }
}

/// Many programs write 32-bit BMP files whose fourth byte is 0, and means nothing.
void fill_unused_alpha(std::vector<std::uint8_t>& rgba) {
    for (std::size_t i = 3; i < rgba.size(); i += 4) {
        if (rgba[i] != 0) return;
    }
    for (std::size_t i = 3; i < rgba.size(); i += 4) rgba[i] = 255;
}

Samples read(const std::filesystem::path& path, Wanted wanted) {
    const auto input = open(path);
    const OIIO::ImageSpec& spec = input->spec();
    const auto [stored, window] = areas_of(*input);
    const PictureSize size = {window.width(), window.height(), window.nchannels(),
                              spec.format.is_floating_point()};
    if (wanted == Wanted::size) return {size};

    const auto read_into = [&, channels = stored.chend]<class Sample>(Sample* values) {
        const bool whole =
            input->read_image(0, 0, 0, channels, OIIO::BaseTypeFromC<Sample>::value, values);
        if (!whole || input->has_error()) throw std::runtime_error(input->geterror());
    };
    // OpenImageIO leaves a TIFF's colours multiplied by alpha if they were, and multiplies a
    // WebP's.
    const bool multiplied = (is_format(*input, "tiff") || is_format(*input, "webp")) &&
                            spec.alpha_channel > 0 && spec.alpha_channel == size.channels - 1 &&
                            spec.get_int_attribute("oiio:UnassociatedAlpha") == 0;
    const bool as_stored = window == stored && !multiplied;
    Samples samples = {size};
    if (as_stored && spec.format == OIIO::TypeUInt8) {
        read_into(samples.make_room<std::uint8_t>());
        if (is_format(*input, "bmp") && size.channels == 4)
            fill_unused_alpha(std::get<0>(samples.values));
    } else if (as_stored && spec.format == OIIO::TypeUInt16) {
        read_into(samples.make_room<std::uint16_t>());
    } else {
        auto& values =
            samples.values.emplace<std::vector<float>>(stored.npixels() * stored.nchannels());
        read_into(values.data());
        if (window != stored) values = reframed(values, stored, window);
        if (multiplied) divide_by_alpha(values, size.channels);
    }
    return samples;
}

}  // namespace

const Oiio texkiln_oiio = {.read = read};

}  // namespace texkiln::image::modules
