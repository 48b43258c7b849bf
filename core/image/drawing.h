// A small sRGB picture in memory, for labelled sheets.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/argument.h"

namespace texkiln::image {

class Drawing {
public:
    using Rgb = std::array<std::uint8_t, 3>;

    /// From 0 to 1, saturating.
    static Rgb grey(double level);

    Drawing(int width, int height, Rgb background);

    /// What falls outside is dropped.
    void fill(int x, int y, int width, int height, Rgb color);

    /// White ASCII, 7 pixels high, which loses its start if it is wider than `room`.
    void text(int x, int y, std::string text, int room);

    /// In the format of the path's extension, which must hold three channels at a depth of 8.
    void write(const Argument& path) const;

private:
    int width_;
    int height_;
    std::vector<Rgb> pixels_;
};

}  // namespace texkiln::image
