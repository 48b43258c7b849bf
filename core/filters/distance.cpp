// The exact Euclidean distance transform, one axis at a time: Felzenszwalb and Huttenlocher,
// "Distance Transforms of Sampled Functions", 2012. Squared distances count in steps along x, so
// they are whole numbers where texels are square.
#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/hot_loop.h"
#include "core/filters/filters.h"
#include "core/filters/lines.h"

namespace texkiln::filters {
namespace {

/// Turns a mask into the squared distance along each line.
TEXKILN_HOT_LOOP void sweep_lines(std::span<Lanes> line, std::span<Lanes> ahead, float weight) {
    constexpr float far = 1e12F;
    const auto sweep = [&](auto place, auto use) {
        Lanes steps;
        steps.fill(far);
        for (int lap = 0; lap < 2; ++lap) {
            for (std::size_t i = 0; i < line.size(); ++i) {
                const Lanes mask = line[place(i)];
                for (int k = 0; k < bundle_width; ++k) {
                    const float next = steps[k] + 1;
                    steps[k] = mask[k] == 0 ? next : 0;
                }
                if (lap == 1) use(place(i), steps);
            }
        }
    };
    sweep([](std::size_t i) { return i; },
          [&](std::size_t at, const Lanes& steps) { ahead[at] = steps; });
    sweep([&](std::size_t i) { return line.size() - 1 - i; },
          [&](std::size_t at, const Lanes& steps) {
              for (int k = 0; k < bundle_width; ++k) {
                  const float nearer = steps[k] < ahead[at][k] ? steps[k] : ahead[at][k];
                  line[at][k] = nearer * nearer * weight;
              }
          });
}

/// Lowers each squared distance to the least that it can reach by way of another texel in its line.
class Envelope {
public:
    /// Squared distances from `most` up are all alike.
    Envelope(int length, double weight, double most)
        : length_(length),
          weight_(weight),
          most_(most),
          overhang_(static_cast<int>(std::min(std::sqrt(most / weight), length / 2.0)) + 1),
          sites_(length + 2 * overhang_ + 1) {}

    /// The values lie `step` apart.
    void lower(float* values, std::ptrdiff_t step) {
        const int count = find_sites(values, step);
        const auto cost = [&](int site, double x) {
            return sites_[site].height - sites_[site].slope * x;
        };
        for (int i = 0, site = 0; i < length_ && count > 0; ++i) {
            if (values[i * step] == 0) continue;
            const double x = i;
            while (site + 1 < count && cost(site + 1, x) <= cost(site, x)) ++site;
            values[i * step] = static_cast<float>(cost(site, x) + weight_ * x * x);
        }
    }

private:
    /// Less a term that all share, the cost by way of a texel is a straight line in x.
    struct Site {
        double slope;
        double height;
    };

    /// Keeps those that are the best somewhere: the lower convex hull.
    int find_sites(const float* values, std::ptrdiff_t step) {
        int count = 0;
        int index = (length_ - overhang_ % length_) % length_;
        for (int x = -overhang_; x < length_ + overhang_; ++x) {
            const float value = values[index * step];
            if (++index == length_) index = 0;
            if (value >= most_) continue;
            const Site next = {2 * weight_ * x, value + weight_ * x * x};
            for (; count >= 2; --count) {
                const Site& a = sites_[count - 2];
                const Site& b = sites_[count - 1];
                if ((next.height - b.height) * (b.slope - a.slope) >
                    (b.height - a.height) * (next.slope - b.slope)) {
                    break;
                }
            }
            sites_[count++] = next;
        }
        return count;
    }

    int length_;
    double weight_;
    double most_;
    int overhang_;  ///< How far round the ends a site can matter.
    std::vector<Site> sites_;
};

TEXKILN_HOT_LOOP void take_roots(std::span<float> row, float step, float limit) {
    for (float& value : row) value = std::min(std::sqrt(value) * step, limit);
}

}  // namespace

void distance(Plane& plane, const std::array<double, 3>& step, double limit) {
    const auto squared = [&](double length) { return length / step[0] * (length / step[0]); };
    const double most = std::min(squared(limit) + 1, 1e20);
    for_each_bundle(plane, 1, [&](std::span<Lanes> line, std::span<Lanes> spare) {
        sweep_lines(line, spare, static_cast<float>(squared(step[1])));
    });
    if (const int depth = plane.box().size[2]; depth > 1) {
        for_each_bundle(plane, 2, [&](std::span<Lanes> line, std::span<Lanes> /*spare*/) {
            Envelope envelope(depth, squared(step[2]), most);
            for (int k = 0; k < bundle_width; ++k) envelope.lower(&line[0][k], bundle_width);
        });
    }
    share(plane.rows(), plane.width(), [&](int first, int end) {
        Envelope envelope(plane.width(), 1, most);
        for (int y = first; y < end; ++y) {
            envelope.lower(plane.row(y), 1);
            take_roots(std::span(plane.row(y), plane.width()), static_cast<float>(step[0]),
                       static_cast<float>(limit));
        }
    });
}

}  // namespace texkiln::filters
