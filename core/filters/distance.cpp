// The exact Euclidean distance transform, one axis at a time. Squared distances count in steps
// along x, so they are whole numbers where texels are square.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/base/divide_up.h"
#include "core/base/hot_loop.h"
#include "core/filters/filters.h"
#include "core/filters/lines.h"

namespace texkiln::filters {
namespace {

constexpr Lanes lane_numbers = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}};

/// Turns a mask into the squared distance along each line. None matters beyond `overhang` steps.
TEXKILN_HOT_LOOP void sweep_lines(std::span<Lanes> line, std::span<Lanes> ahead, float weight,
                                  std::size_t overhang) {
    constexpr float far = 1e12F;
    const auto sweep = [&](auto place, auto use) {
        Lanes steps;
        steps.fill(far);
        const auto advance = [&](const Lanes& mask) {
            each_lane([&](int k) { steps[k] = mask[k] == 0 ? steps[k] + 1 : 0; });
        };
        for (std::size_t i = line.size() - overhang; i < line.size(); ++i) advance(line[place(i)]);
        for (std::size_t i = 0; i < line.size(); ++i) {
            advance(line[place(i)]);
            use(place(i), steps);
        }
    };
    sweep([](std::size_t i) { return i; },
          [&](std::size_t at, const Lanes& steps) { ahead[at] = steps; });
    sweep([&](std::size_t i) { return line.size() - 1 - i; },
          [&](std::size_t at, const Lanes& steps) {
              Lanes squares;
              each_lane([&](int k) {
                  const float nearer = steps[k] < ahead[at][k] ? steps[k] : ahead[at][k];
                  squares[k] = nearer * nearer * weight;
              });
              line[at] = squares;
          });
}

/// Lowers each squared distance to the least that it can reach by way of another texel in its line,
/// which is called its site.
///
/// Sites come in the order of their texels. So those of every sixteenth texel are found by
/// bisection, and the texels between two of them together try each site between theirs. Unlike the
/// usual stack of parabolas, both steps are vector loops.
class Envelope {
public:
    /// Sites are sought up to `overhang` texels round either end.
    Envelope(int length, float weight, int overhang)
        : length_(length),
          weight_(weight),
          overhang_(overhang),
          heights_(length + 2 * overhang + bundle_width, std::numeric_limits<float>::infinity()),
          sites_(divide_up(length, bundle_width) + 1) {}

    /// The values lie `step` apart.
    void lower(float* values, std::ptrdiff_t step) {
        float* const line = &heights_[overhang_];
        for (int i = 0; i < length_; ++i) line[i] = values[i * step];
        std::copy_n(line + length_ - overhang_, overhang_, line - overhang_);
        std::copy_n(line, overhang_, line + length_);

        find_sites();
        for (int x = 0, block = 0; x < length_; x += bundle_width, ++block) {
            const Lanes least = least_costs(overhang_ + x, sites_[block], sites_[block + 1]);
            if (step == 1 && x + bundle_width <= length_) {
                each_lane([&](int k) { values[x + k] = least[k]; });
                continue;
            }
            for (int i = x; i < std::min(x + bundle_width, length_); ++i) {
                values[i * step] = least[i - x];
            }
        }
    }

private:
    float cost(float height, float gap) const { return height + gap * gap * weight_; }

    void find_sites() {
        const auto count = static_cast<int>(sites_.size());
        for (auto half = static_cast<int>(std::bit_floor(sites_.size())); half > 0; half /= 2) {
            for (int i = half - 1; i < count; i += 2 * half) {
                sites_[i] =
                    best_site(overhang_ + i * bundle_width, i >= half ? sites_[i - half] : 0,
                              i + half < count ? sites_[i + half] : length_ + 2 * overhang_ - 1);
            }
        }
    }

    /// For the texel at `x`, from `first` to `last`.
    int best_site(int x, int first, int last) const {
        if (heights_[x] == 0) return std::clamp(x, first, last);
        // Costs are not negative, so their bits are in order, and integers reduce as vectors.
        constexpr std::int32_t worst = std::numeric_limits<std::int32_t>::max();
        std::array<std::int32_t, bundle_width> costs;
        std::array<std::int32_t, bundle_width> sites = {};
        costs.fill(worst);
        for (int start = first; start <= last; start += bundle_width) {
            const float* const heights = &heights_[start];
            each_lane([&](int k) {
                const auto bits = std::bit_cast<std::int32_t>(
                    cost(heights[k], static_cast<float>(start + k - x)));
                sites[k] = bits < costs[k] ? start + k : sites[k];
                costs[k] = bits < costs[k] ? bits : costs[k];
            });
        }
        std::int32_t least = worst;
        each_lane([&](int k) { least = costs[k] < least ? costs[k] : least; });
        auto site = static_cast<std::uint32_t>(last);
        each_lane([&](int k) {
            const std::uint32_t all_ones_if_worse = (least - costs[k]) >> 31;
            const std::uint32_t candidate = sites[k] | all_ones_if_worse;
            site = candidate < site ? candidate : site;
        });
        return static_cast<int>(site);
    }

    /// For the texels from `x` on, by way of the sites from `first` to `last`.
    Lanes least_costs(int x, int first, int last) const {
        Lanes least;
        least.fill(std::numeric_limits<float>::infinity());
        for (int site = first; site <= last; ++site) {
            const float height = heights_[site];
            const auto gap = static_cast<float>(x - site);
            each_lane([&](int k) {
                const float through = cost(height, gap + lane_numbers[k]);
                least[k] = through < least[k] ? through : least[k];
            });
        }
        return least;
    }

    int length_;
    float weight_;
    int overhang_;
    std::vector<float> heights_;  ///< The line with its overhangs, and room to read a vector.
    std::vector<int> sites_;      ///< Of every sixteenth texel, as indices of `heights_`.
};

TEXKILN_HOT_LOOP void lower_pillars(Envelope& envelope, std::span<Lanes> pillars) {
    for (int k = 0; k < bundle_width; ++k) envelope.lower(&pillars[0][k], bundle_width);
}

TEXKILN_HOT_LOOP void finish_row(Envelope& envelope, std::span<float> row, float step,
                                 float limit) {
    envelope.lower(row.data(), 1);
    for (float& value : row) value = std::min(std::sqrt(value) * step, limit);
}

}  // namespace

void distance(Plane& plane, const std::array<double, 3>& step, double limit) {
    const std::array<int, 3>& size = plane.box().size;
    const auto weight = [&](int axis) {
        return static_cast<float>(step[axis] / step[0] * (step[axis] / step[0]));
    };
    // How far round the ends of a line a texel can matter.
    const auto overhang = [&](int axis) {
        return static_cast<int>(std::min(limit / step[axis], size[axis] / 2.0)) + 1;
    };
    for_each_bundle(plane, 1, [&](std::span<Lanes> line, std::span<Lanes> spare) {
        sweep_lines(line, spare, weight(1), overhang(1));
    });
    if (size[2] > 1) {
        for_each_bundle(plane, 2, [&](std::span<Lanes> line, std::span<Lanes> /*spare*/) {
            Envelope envelope(size[2], weight(2), overhang(2));
            lower_pillars(envelope, line);
        });
    }
    share(plane.rows(), plane.width(), [&](int first, int end) {
        Envelope envelope(plane.width(), 1, overhang(0));
        for (int y = first; y < end; ++y) {
            finish_row(envelope, std::span(plane.row(y), plane.width()),
                       static_cast<float>(step[0]), static_cast<float>(limit));
        }
    });
}

}  // namespace texkiln::filters
