// Measures how far a channel is from white noise, and in what way.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/analyze/subject.h"

namespace texkiln::analyze {

/// A likeness between the picture and a moved copy of it, or of a later frame.
struct Repeat {
    double strength = 0;  ///< The correlation: 0 is none and 1 is exact.
    int dx = 0;
    int dy = 0;
    int frames = 0;
};

/// From the best to the worst, for something that is meant to be random.
enum class Verdict { flat, white, smooth, patterned, repeating };

std::string_view name_of(Verdict verdict);

struct Findings {
    double min = 0;
    double max = 0;
    double mean = 0;
    double deviation = 0;
    double clipped_low = 0;   ///< The share of values at or below 0.
    double clipped_high = 0;  ///< At or above 1.
    /// Shares, in equal bins over [0, 1] or the values' own range where that is wider.
    std::array<double, 32> histogram = {};

    /// The mean power in equal rings out to half a cycle per texel. White noise has 1 in each.
    std::array<double, 16> rings = {};
    double peak_power = 0;                      ///< Of the strongest frequency, over the mean.
    std::array<double, 2> peak_frequency = {};  ///< In cycles per texel.
    double tonality = 1;  ///< The greater for rows and columns; see row_tonality.

    double neighbour_likeness = 0;  ///< The correlation of adjacent texels.
    double echo = 0;  ///< The correlation of greatest size, and either sign, at any shift.
    Repeat in_space;
    std::optional<Repeat> in_time;
    /// For x and y, the mean step across the wrap over the mean step beside it. Near 1 if it tiles.
    std::array<double, 2> seam = {};
    Verdict verdict = Verdict::flat;

    Plane power;
    Plane autocorrelation;
    std::vector<double>
        frame_likeness;  ///< Of the first frame to each later one, at its best shift.

    bool has_seam(int axis) const { return seam[axis] > 2; }
};

Findings examine(const Channel& channel);

}  // namespace texkiln::analyze
