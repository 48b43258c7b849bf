#include "core/analyze/plane.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <kissfft/kissfft.hh>
#include <numbers>
#include <numeric>

namespace texkiln::analyze {
namespace {

using Bins = std::vector<std::complex<float>>;

/// Transforms each row, and leaves the result transposed.
Bins transform_rows(const Bins& bins, int width, bool inverse) {
    if (width == 1) return bins;
    const std::size_t height = bins.size() / width;
    // Rows go in groups, so that the transposed result is written in whole cache lines.
    constexpr std::size_t group = 16;
    Bins result(bins.size());
    tbb::parallel_for(std::size_t{0}, height, group, [&](std::size_t top) {
        const std::size_t count = std::min(group, height - top);
        const std::size_t stride = width + 1;
        const kissfft<float> fft(width, inverse);  // Threads cannot share its scratch buffer.
        Bins rows(count * stride);
        for (std::size_t y = 0; y < count; ++y) {
            fft.transform(&bins[(top + y) * width], &rows[y * stride]);
        }
        for (int x = 0; x < width; ++x) {
            for (std::size_t y = 0; y < count; ++y)
                result[x * height + top + y] = rows[y * stride + x];
        }
    });
    return result;
}

Bins transform(const Bins& bins, int width, int height, bool inverse) {
    return transform_rows(transform_rows(bins, width, inverse), height, inverse);
}

/// With mean 0, and scaled so that the powers of its transform add up to 1.
Bins standardised(const std::vector<float>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double energy = 0;
    for (const float value : values) energy += (value - mean) * (value - mean);
    const auto [low, high] = std::ranges::minmax(values);
    const double scale = high > low ? 1 / std::sqrt(energy * count) : 0;
    Bins bins(values.size());
    std::ranges::transform(values, bins.begin(),
                           [&](float value) { return static_cast<float>((value - mean) * scale); });
    return bins;
}

}  // namespace

Plane Plane::corner(int side) const {
    Plane part = {std::min(width, side), std::min(height, side)};
    for (int y = 0; y < part.height; ++y) {
        const auto row = values.begin() + std::ptrdiff_t{y} * width;
        part.values.insert(part.values.end(), row, row + part.width);
    }
    return part;
}

Plane Plane::transposed() const {
    Plane result = {height, width};
    for (int x = 0; x < width; ++x) {
        for (int y = 0; y < height; ++y)
            result.values.push_back(values[std::size_t{1} * y * width + x]);
    }
    return result;
}

Spectrum::Spectrum(const Plane& plane)
    : width(plane.width),
      height(plane.height),
      bins(transform(standardised(plane.values), width, height, false)) {}

Plane Spectrum::power() const {
    Plane plane = {width, height};
    for (const auto& bin : bins)
        plane.values.push_back(std::norm(bin) * static_cast<float>(bins.size()));
    return plane;
}

Plane Spectrum::correlation(const Spectrum& later) const {
    Bins products(bins.size());
    for (std::size_t i = 0; i < bins.size(); ++i) products[i] = std::conj(bins[i]) * later.bins[i];
    Plane plane = {width, height};
    for (const auto& value : transform(products, width, height, true))
        plane.values.push_back(value.real());
    return plane;
}

double row_tonality(const Plane& plane) {
    const int frequencies = (plane.width - 1) / 2;
    if (frequencies < 8) return 1;
    const Bins columns = transform_rows(standardised(plane.values), plane.width, false);
    double sum = 0;
    for (int y = 0; y < plane.height; ++y) {
        double total = 0;
        double strongest = 0;
        for (int k = 1; k <= frequencies; ++k) {
            const double power = std::norm(columns[std::size_t{1} * k * plane.height + y]);
            total += power;
            strongest = std::max(strongest, power);
        }
        sum += total > 0 ? strongest / total : 1;
    }
    // The expected greatest of n equal shares, broken at random, is the nth harmonic number over n.
    return sum / plane.height / ((std::log(frequencies) + std::numbers::egamma) / frequencies);
}

}  // namespace texkiln::analyze
