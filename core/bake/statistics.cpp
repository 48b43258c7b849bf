#include "core/bake/statistics.h"

#include <algorithm>
#include <array>

#include "core/kernels/quantise.h"

namespace texkiln::bake {
namespace {

constexpr int lanes = 64;

std::pair<float, float> storable(const image::FileSpec& spec) {
    switch (spec.depth) {
        case image::Depth::u8: return {-0.5F / 255, 1 + 0.5F / 255};
        case image::Depth::u16: return {-0.5F / 65535, 1 + 0.5F / 65535};
        case image::Depth::half: return {-kernels::largest_half, kernels::largest_half};
        case image::Depth::f32: break;
    }
    return {spec.format->negative ? -kernels::infinity : 0, kernels::infinity};
}

}  // namespace

void Statistics::add(const float* values, int columns, int rows, int stride,
                     const image::FileSpec& spec) {
    const auto [low, high] = storable(spec);
    // Columns are kept apart until the end, so that the compiler may vectorise across them.
    for (int first = 0; first < columns; first += lanes) {
        const int width = std::min(lanes, columns - first);
        std::array<float, lanes> least;
        std::array<float, lanes> most;
        std::array<double, lanes> sums = {};
        std::array<int, lanes> outside = {};
        least.fill(min);
        most.fill(max);
        for (int y = 0; y < rows; ++y) {
            const float* const row = values + std::ptrdiff_t{y} * stride + first;
            for (int x = 0; x < width; ++x) {
                const float value = row[x];
                least[x] = value < least[x] ? value : least[x];
                most[x] = value > most[x] ? value : most[x];
                sums[x] += value;
                outside[x] += static_cast<int>(value < low) + static_cast<int>(value > high);
            }
        }
        for (int x = 0; x < width; ++x) add({least[x], most[x], sums[x], rows, outside[x]});
    }
}

void Statistics::add(const Statistics& other) {
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    sum += other.sum;
    count += other.count;
    clipped += other.clipped;
}

}  // namespace texkiln::bake
