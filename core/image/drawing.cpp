#include "core/image/drawing.h"

#include <fmt/format.h>
#include <stb_easy_font.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/image/writer.h"

namespace texkiln::image {

Drawing::Rgb Drawing::grey(double level) {
    const auto code = static_cast<std::uint8_t>(std::lround(std::clamp(level, 0.0, 1.0) * 255));
    return {code, code, code};
}

Drawing::Drawing(int width, int height, Rgb background)
    : width_(width), height_(height), pixels_(std::size_t{1} * width * height, background) {}

void Drawing::fill(int x, int y, int width, int height, Rgb color) {
    for (int row = std::max(y, 0); row < std::min(y + height, height_); ++row) {
        for (int column = std::max(x, 0); column < std::min(x + width, width_); ++column) {
            pixels_[row * width_ + column] = color;
        }
    }
}

void Drawing::text(int x, int y, std::string text, int room) {
    struct Vertex {
        float x, y, z;
        std::uint32_t color;
    };
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    while (text.size() > 2 && stb_easy_font_width(text.data()) > room) text.replace(0, 3, "..");
    std::vector<std::array<Vertex, 4>> strokes(16 * text.size());
    strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                       static_cast<int>(strokes.size() * sizeof strokes[0])));
    for (const auto& corners : strokes) {
        const auto left = static_cast<int>(corners[0].x);
        const auto top = static_cast<int>(corners[0].y);
        fill(x + left, y + top, static_cast<int>(corners[2].x) - left,
             static_cast<int>(corners[2].y) - top, grey(1));
    }
}

void Drawing::write(const Argument& path) const {
    const std::string extension = std::filesystem::path(path.text).extension();
    const Format& format = *located(
        path.where, [&] { return &format_for(extension.empty() ? "png" : extension.substr(1)); });
    if (std::ranges::count(format.depths, Depth::u8) == 0) {
        throw Error(path.where, fmt::format("{} has no depth 8", format.name), "use PNG");
    }
    if (std::ranges::count(format.channel_counts, 3) == 0) {
        throw Error(path.where, fmt::format("{} cannot hold three channels", format.name),
                    "use PNG");
    }
    Band band = {.rows = height_};
    band.bytes.resize(pixels_.size() * sizeof(Rgb));
    std::memcpy(band.bytes.data(), pixels_.data(), band.bytes.size());
    const std::unique_ptr<Writer> writer = open_writer(
        path.text,
        {.format = &format, .channels = 3, .width = width_, .height = height_, .color = true});
    writer->encode(band);
    writer->append(band);
    writer->finish();
    writer->commit();
}

}  // namespace texkiln::image
