#include "core/analyze/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/image/drawing.h"

namespace texkiln::analyze {
namespace {

using image::Drawing;

constexpr int side = 256;
constexpr int gutter = 10;
constexpr int caption_height = 18;
constexpr int row_height = side + caption_height + gutter;

/// Shrinks by keeping the greatest value, so that a peak one bin wide still shows. The origin goes
/// to the middle.
template <class Shade>
void draw_centred(Drawing& drawing, int left, int top, const Plane& plane, Shade shade) {
    const auto first = [](int pixel, int size) { return pixel * size / side - size / 2; };
    for (int i = 0; i < side * side; ++i) {
        const auto [row, column] = std::div(i, side);
        float greatest = plane.at(first(column, plane.width), first(row, plane.height));
        for (int y = first(row, plane.height); y < first(row + 1, plane.height); ++y) {
            for (int x = first(column, plane.width); x < first(column + 1, plane.width); ++x) {
                greatest = std::max(greatest, plane.at(x, y));
            }
        }
        drawing.fill(left + column, top + row, 1, 1, Drawing::grey(shade(greatest)));
    }
}

void draw_bars(Drawing& drawing, int left, int top, std::span<const double> values, double full) {
    drawing.fill(left, top, side, side, Drawing::grey(0));
    const int count = static_cast<int>(values.size());
    for (int i = 0; i < count; ++i) {
        const int height =
            static_cast<int>(std::ceil(std::clamp(values[i] / full, 0.0, 1.0) * side));
        const int x = i * side / count;
        drawing.fill(left + x, top + side - height, std::max((i + 1) * side / count - x - 1, 1),
                     height, {110, 170, 230});
    }
}

void draw_row(Drawing& drawing, int y, std::string_view name, const Channel& channel,
              const Findings& found) {
    const int top = y + caption_height;
    int next = 0;
    const auto panel = [&](const std::string& label) {
        const int left = gutter + next++ * (side + gutter);
        drawing.text(left, y + 5, label, side);
        return left;
    };

    const Plane& plane = channel.first;
    int left = panel(fmt::format("{}: {}", name, name_of(found.verdict)));
    for (int i = 0; i < side * side; ++i) {
        drawing.fill(left + i % side, top + i / side, 1, 1,
                     Drawing::grey(plane.at(i % side, i / side)));
    }
    left = panel(fmt::format("histogram, {:.3g} to {:.3g}", std::min(found.min, 0.0),
                             std::max(found.max, 1.0)));
    draw_bars(drawing, left, top, found.histogram, std::ranges::max(found.histogram) * 1.1);
    left = panel(fmt::format("power spectrum, peak {:.0f} x mean", found.peak_power));
    draw_centred(drawing, left, top, found.power,
                 [](float power) { return 0.35 + std::log10(power + 1e-9) / 7; });
    left = panel(fmt::format("likeness when moved, {:.2f} at ({}, {})", found.in_space.strength,
                             found.in_space.dx, found.in_space.dy));
    draw_centred(drawing, left, top, found.autocorrelation,
                 [](float value) { return std::sqrt(std::max(value, 0.0F)); });
    if (!found.in_time) return;
    left = panel(fmt::format("likeness to later frames, {:.2f} at {}", found.in_time->strength,
                             found.in_time->frames));
    draw_bars(drawing, left, top, found.frame_likeness, 1);
}

}  // namespace

std::string_view channel_name(std::size_t index, std::size_t channels) {
    constexpr std::array names = {"red", "green", "blue", "alpha"};
    return channels == 1 ? "grey" : names[index];
}

void write_sheet(const Subject& subject, std::span<const Findings> findings, const Argument& path) {
    const int panels = findings[0].in_time ? 5 : 4;
    const int rows = static_cast<int>(findings.size());
    Drawing drawing(gutter + panels * (side + gutter), rows * row_height, Drawing::grey(0.14));
    for (int i = 0; i < rows; ++i) {
        draw_row(drawing, i * row_height, channel_name(i, rows), subject.channels[i], findings[i]);
    }
    drawing.write(path);
}

}  // namespace texkiln::analyze
