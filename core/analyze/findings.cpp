#include "core/analyze/findings.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace texkiln::analyze {
namespace {

/// An index into a transform, as a signed shift or frequency.
int centred(int index, int size) {
    return 2 * index > size ? index - size : index;
}

void measure_values(const std::vector<float>& values, Findings& found) {
    const double share = 1 / static_cast<double>(values.size());
    const auto [min, max] = std::ranges::minmax(values);
    found.min = min;
    found.max = max;
    const double low = std::min(found.min, 0.0);
    const double per_bin = found.histogram.size() / (std::max(found.max, 1.0) - low);
    for (const float value : values) {
        found.mean += value * share;
        found.clipped_low += value <= 0 ? share : 0;
        found.clipped_high += value >= 1 ? share : 0;
        const auto bin = static_cast<std::size_t>((value - low) * per_bin);
        found.histogram[std::min(bin, found.histogram.size() - 1)] += share;
    }
    double variance = 0;
    for (const float value : values)
        variance += (value - found.mean) * (value - found.mean) * share;
    found.deviation = min < max ? std::sqrt(variance) : 0;
}

void measure_power(Findings& found) {
    const Plane& power = found.power;
    std::array<int, std::tuple_size_v<decltype(found.rings)>> counts = {};
    for (int y = 0; y < power.height; ++y) {
        for (int x = y == 0 ? 1 : 0; x < power.width; ++x) {
            const std::array frequency = {1.0 * centred(x, power.width) / power.width,
                                          1.0 * centred(y, power.height) / power.height};
            if (power.at(x, y) > found.peak_power) {
                found.peak_power = power.at(x, y);
                found.peak_frequency = frequency;
            }
            const auto ring = static_cast<std::size_t>(std::hypot(frequency[0], frequency[1]) * 2 *
                                                       counts.size());
            if (ring >= counts.size()) continue;
            found.rings[ring] += (power.at(x, y) - found.rings[ring]) / ++counts[ring];
        }
    }
}

bool is_summit(const Plane& plane, int x, int y) {
    for (int i = 0; i < 9; ++i) {
        if (plane.at(x + i % 3 - 1, y + i / 3 - 1) > plane.at(x, y) + 1e-5F) return false;
    }
    return true;
}

/// Of the summits about as high as the highest, the nearest, which is the period and no multiple of
/// it. Only summits count, since any smooth picture is like itself moved by a texel.
Repeat strongest_repeat(const Plane& correlation, bool unmoved_counts) {
    std::vector<Repeat> summits;
    double highest = 0;
    for (int y = 0; y < correlation.height; ++y) {
        for (int x = y == 0 && !unmoved_counts ? 1 : 0; x < correlation.width; ++x) {
            const double strength = correlation.values[std::size_t{1} * y * correlation.width + x];
            if (strength < 0.98 * highest || !is_summit(correlation, x, y)) continue;
            highest = std::max(highest, strength);
            summits.push_back({std::min(strength, 1.0), centred(x, correlation.width),
                               centred(y, correlation.height)});
        }
    }
    std::erase_if(summits,
                  [&](const Repeat& r) { return r.strength < 0.98 * std::min(highest, 1.0); });
    if (summits.empty() || highest == 0) return {};
    return std::ranges::min(summits, {}, [](const Repeat& r) { return std::hypot(r.dx, r.dy); });
}

void measure_frames(const std::vector<Plane>& frames, Findings& found) {
    if (frames.size() < 2) return;
    const Spectrum first(frames[0]);
    std::vector<Repeat> repeats;
    for (int i = 1; i < std::ssize(frames); ++i) {
        repeats.push_back(strongest_repeat(first.correlation(Spectrum(frames[i])), true));
        repeats.back().frames = i;
        found.frame_likeness.push_back(repeats.back().strength);
    }
    const double highest = std::ranges::max(found.frame_likeness);
    found.in_time = *std::ranges::find_if(
        repeats, [&](const Repeat& r) { return r.strength >= 0.999 * highest; });
}

double seam_along(const Plane& plane, int axis) {
    const auto mean_step = [&](int to) {
        const int lines = axis == 0 ? plane.height : plane.width;
        double sum = 0;
        for (int i = 0; i < lines; ++i) {
            sum += std::abs(axis == 0 ? plane.at(to, i) - plane.at(to - 1, i)
                                      : plane.at(i, to) - plane.at(i, to - 1));
        }
        return sum / lines;
    };
    constexpr double unseen = 1.0 / 510;
    return (mean_step(0) + unseen) / (std::max(mean_step(1), mean_step(-1)) + unseen);
}

/// The most that chance makes any of the correlations among this many independent texels.
double chance_likeness(const Plane& plane) {
    return 6.5 / std::sqrt(static_cast<double>(plane.values.size()));
}

Verdict judge(const Findings& found, const Channel& channel) {
    constexpr double plain_repeat = 0.5;
    if (found.min == found.max) return Verdict::flat;
    const Plane& correlation = found.autocorrelation;
    const double chance = chance_likeness(correlation);
    if (found.neighbour_likeness > std::max(0.5, chance)) {
        // A smooth picture has few independent parts, so chance alone makes strong echoes.
        return found.in_space.strength > 0.9 ? Verdict::repeating : Verdict::smooth;
    }
    const double time_chance = found.in_time ? chance_likeness(channel.frames[0]) : 1;
    const double in_time = found.in_time ? found.in_time->strength : 0;
    if (found.in_space.strength > std::max(plain_repeat, chance) ||
        in_time > std::max(plain_repeat, time_chance)) {
        return Verdict::repeating;
    }

    const bool echoes = std::abs(found.echo) > chance;
    const bool peaks =
        found.peak_power > std::log(static_cast<double>(correlation.values.size())) + 12;
    const bool tones =
        found.tonality > 1.1 + 2 / std::sqrt(std::min(correlation.width, correlation.height));
    return echoes || peaks || tones || in_time > time_chance ? Verdict::patterned : Verdict::white;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array names = {"flat", "white", "smooth", "patterned", "repeating"};
    return names[static_cast<int>(verdict)];
}

Findings examine(const Channel& channel) {
    Findings found;
    measure_values(channel.first.values, found);
    found.seam = {seam_along(channel.first, 0), seam_along(channel.first, 1)};

    const Plane window = channel.first.corner(largest_spectrum_side);
    const Spectrum spectrum(window);
    found.power = spectrum.power();
    measure_power(found);
    found.tonality = std::max(row_tonality(window), row_tonality(window.transposed()));

    found.autocorrelation = spectrum.correlation(spectrum);
    found.neighbour_likeness = std::max(window.width > 1 ? found.autocorrelation.at(1, 0) : -1,
                                        window.height > 1 ? found.autocorrelation.at(0, 1) : -1);
    for (const float value : std::span(found.autocorrelation.values).subspan(1)) {
        if (std::abs(value) > std::abs(found.echo)) found.echo = value;
    }
    found.in_space = strongest_repeat(found.autocorrelation, false);
    measure_frames(channel.frames, found);
    found.verdict = judge(found, channel);
    return found;
}

}  // namespace texkiln::analyze
