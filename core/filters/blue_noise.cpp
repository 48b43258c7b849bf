// Ulichney, "The void-and-cluster method for dither array generation" (1993), with the energy along
// time of Wolfe, Morrical, Akenine-Möller and Ramamoorthi, "Spatiotemporal blue noise masks"
// (2022).
//
// The largest void among the ones is the tightest cluster among the zeros, so every phase is the
// same step: thin a set by its most crowded members. Crowding then only ever falls, which lets a
// queue hold stale bounds, and the kernel widens as the set thins out, which lets it be short.
#include "core/filters/blue_noise.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <queue>
#include <span>

#include "core/base/hot_loop.h"
#include "core/kernels/hash.h"

namespace texkiln::filters {
namespace {

constexpr double peak_weight = 1 << 20;
/// A texel has far fewer neighbours in time than in space, so each counts for more.
constexpr double weight_of_time = 2;
constexpr std::int32_t not_a_member = -(1 << 30);

struct Grid {
    int width;
    int height;
    int layers;
    LayerKind kind;

    int texels() const { return width * height * layers; }
    /// A group is ranked as one: a frame, or the whole volume.
    int groups() const { return kind == LayerKind::frames ? layers : 1; }
    int group_size() const { return texels() / groups(); }
    bool is_volume() const { return groups() < layers; }
    double narrowest_sigma() const { return is_volume() ? 1.25 : 1.5; }
};

/// A Gaussian along one wrapping axis, from offset `first` on.
struct Bell {
    Bell(double sigma, int size) {
        const int reach = static_cast<int>(3.6 * sigma);
        first = -std::min(reach, (size - 1) / 2);
        const int last = std::min(reach, size / 2);
        // Powers of one ratio need no exp(), whose last bits differ between libraries.
        const double x = 1 / (2 * sigma * sigma);
        const double ratio = 1 / (1 + x + x * x / 2);
        std::vector<double> half = {1};
        for (double step = ratio; std::ssize(half) <= last; step *= ratio * ratio) {
            half.push_back(half.back() * step);
        }
        for (int i = first; i <= last; ++i) weights.push_back(half[std::abs(i)]);
    }

    double sum() const { return std::accumulate(weights.begin(), weights.end(), 0.0); }

    int first;
    std::vector<double> weights;
};

/// How much a member crowds the texels around it, as runs along x.
class Kernel {
public:
    /// Wide enough that `members` in each group feel their neighbours.
    Kernel(const Grid& grid, int members) : grid_(grid) {
        const int depth = grid.is_volume() ? grid.layers : 1;
        const auto felt = [&](double sigma) {
            return Bell(sigma, grid.width).sum() * Bell(sigma, grid.height).sum() *
                   Bell(sigma, depth).sum() * members / grid.group_size();
        };
        double sigma = grid.narrowest_sigma();
        while (felt(sigma) < 1.2 && sigma < std::max({grid.width, grid.height, depth}) / 4.0) {
            sigma *= 1.2;
        }

        const Bell x(sigma, grid.width);
        const Bell y(sigma, grid.height);
        const Bell z(grid.is_volume() ? sigma : grid.narrowest_sigma(), grid.layers);
        for (int k = 0; k < std::ssize(z.weights); ++k) {
            const int dz = z.first + k;
            if (dz != 0 && !grid.is_volume()) {
                add_run({0, 0, dz}, std::array{weight_of_time}, z.weights[k]);
                continue;
            }
            for (int j = 0; j < std::ssize(y.weights); ++j) {
                add_run({x.first, y.first + j, dz}, x.weights, y.weights[j] * z.weights[k]);
            }
        }
    }

    /// Lowers the crowding around a texel by the kernel, or raises it.
    template <bool raise>
    void apply(int texel, std::int32_t* crowding) const {
        const auto wrapped = [](int i, int size) {
            return i < 0 ? i + size : i >= size ? i - size : i;
        };
        const auto [rest, x] = std::div(texel, grid_.width);
        const auto [z, y] = std::div(rest, grid_.height);
        for (const Run& run : runs_) {
            std::int32_t* const row =
                crowding + (wrapped(z + run.offset[2], grid_.layers) * grid_.height +
                            wrapped(y + run.offset[1], grid_.height)) *
                               grid_.width;
            const int start = wrapped(x + run.offset[0], grid_.width);
            const int length = static_cast<int>(run.weights.size());
            const int before_edge = std::min(length, grid_.width - start);
            const std::int32_t* const weights = run.weights.data();
            constexpr int sign = raise ? 1 : -1;
            for (int i = 0; i < before_edge; ++i) row[start + i] += sign * weights[i];
            for (int i = before_edge; i < length; ++i) row[i - before_edge] += sign * weights[i];
        }
    }

private:
    struct Run {
        std::array<int, 3> offset;
        std::vector<std::int32_t> weights;
    };

    void add_run(std::array<int, 3> offset, std::span<const double> shape, double scale) {
        if (scale < 1e-3) return;  // The corners of a volume's kernel.
        Run& run = runs_.emplace_back(Run{offset});
        for (const double weight : shape) {
            run.weights.push_back(static_cast<std::int32_t>(weight * scale * peak_weight));
        }
    }

    Grid grid_;
    std::vector<Run> runs_;
};

TEXKILN_HOT_LOOP std::int32_t greatest_of(const std::int32_t* values, int count) {
    std::int32_t greatest = values[0];
    for (int i = 0; i < count; ++i) greatest = std::max(greatest, values[i]);
    return greatest;
}

/// Finds the most crowded texel in a range whose crowding never rises.
class MostCrowded {
public:
    explicit MostCrowded(std::span<const std::int32_t> crowding) : crowding_(crowding) {
        for (int first = 0; first < std::ssize(crowding); first += block_size) {
            bounds_.emplace(greatest_in(first), first);
        }
    }

    int find() {
        for (;;) {
            const auto [bound, first] = bounds_.top();
            const std::int32_t greatest = greatest_in(first);
            if (greatest == bound) {
                return static_cast<int>(
                    std::find(crowding_.begin() + first, crowding_.end(), bound) -
                    crowding_.begin());
            }
            bounds_.pop();
            bounds_.emplace(greatest, first);
        }
    }

private:
    static constexpr int block_size = 256;

    std::int32_t greatest_in(int first) const {
        return greatest_of(crowding_.data() + first,
                           std::min(block_size, static_cast<int>(crowding_.size()) - first));
    }

    std::span<const std::int32_t> crowding_;
    std::priority_queue<std::pair<std::int32_t, int>> bounds_;  ///< With where each block starts.
};

/// A set of texels, with equally many in each group.
class Pattern {
public:
    Pattern(const Grid& grid, int members, std::uint32_t seed)
        : grid_(grid), members_(members), seed_(kernels::hash_word(seed)), has_(grid.texels()) {
        std::uint32_t draws = 0;
        for (int group = 0; group < grid.groups(); ++group) {
            for (int placed = 0; placed < members;) {
                const auto texel = group * grid.group_size() + random(~draws++) % grid.group_size();
                placed += has_[texel] == 0 ? 1 : 0;
                has_[texel] = 1;
            }
        }
    }

    void invert() {
        for (std::uint8_t& has : has_) has ^= 1;
        members_ = grid_.group_size() - members_;
    }

    /// Takes the most crowded member from each group in turn until `remaining` are left, and calls
    /// `taken(texel, members left in its group)` for each.
    template <class Taken>
    void thin_to(int remaining, Taken taken) {
        while (members_ > remaining) {
            const Kernel kernel(grid_, members_);
            std::vector<std::int32_t> crowding = crowding_under(kernel);
            std::vector<MostCrowded> queues;
            for (int first = 0; first < grid_.texels(); first += grid_.group_size()) {
                queues.emplace_back(std::span(crowding).subspan(first, grid_.group_size()));
            }
            const int next_kernel_at = std::min(members_ / 2, grid_.group_size() / 16);
            while (members_ > std::max(remaining, next_kernel_at)) {
                --members_;
                for (int group = 0; group < grid_.groups(); ++group) {
                    const int texel = group * grid_.group_size() + queues[group].find();
                    has_[texel] = 0;
                    crowding[texel] += not_a_member;
                    kernel.apply<false>(texel, crowding.data());
                    taken(texel, members_);
                }
            }
        }
    }

private:
    std::uint32_t random(std::uint32_t index) const {
        return kernels::hash_pair(seed_, kernels::hash_word(index));
    }

    /// Up to a constant, so it is counted from the members or the others, whichever are fewer.
    std::vector<std::int32_t> crowding_under(const Kernel& kernel) const {
        std::vector<std::int32_t> crowding(has_.size());
        for (int i = 0; i < grid_.texels(); ++i) {
            const auto tie_break = static_cast<std::int32_t>(random(i) >> 24);
            crowding[i] = has_[i] != 0 ? tie_break : not_a_member;
        }
        const bool sparse = 2 * std::int64_t{members_} < grid_.group_size();
        for (int i = 0; i < grid_.texels(); ++i) {
            if (sparse && has_[i] != 0) kernel.apply<true>(i, crowding.data());
            if (!sparse && has_[i] == 0) kernel.apply<false>(i, crowding.data());
        }
        return crowding;
    }

    Grid grid_;
    int members_;  ///< In each group.
    std::uint32_t seed_;
    std::vector<std::uint8_t> has_;
};

/// Moves members from clusters into voids, ever fewer at a time.
Pattern evenly_spread(const Grid& grid, int members, std::uint32_t seed) {
    Pattern pattern(grid, members, seed);
    for (const int share : {2, 3, 4, 6}) {
        pattern.thin_to(members - members / share, [](int, int) {});
        pattern.invert();
        pattern.thin_to(grid.group_size() - members, [](int, int) {});
        pattern.invert();
    }
    return pattern;
}

}  // namespace

std::vector<float> blue_noise(int width, int height, int layers, LayerKind kind,
                              std::uint32_t seed) {
    const Grid grid = {width, height, layers, kind};
    const int ranks = grid.group_size();
    std::vector<float> values(grid.texels());
    const auto give = [&](int texel, int rank) {
        values[texel] = static_cast<float>((rank + 0.5) / ranks);
    };

    Pattern low = evenly_spread(grid, ranks / 10, seed);
    Pattern high = low;
    high.invert();
    low.thin_to(0, give);
    high.thin_to(0, [&](int texel, int left) { give(texel, ranks - 1 - left); });
    return values;
}

}  // namespace texkiln::filters
