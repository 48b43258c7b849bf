// An ellipsoid is a stack of chords along x. Taken from the longest to the shortest, each row joins
// a running maximum, which is then widened by as much as the next chord is shorter.
#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/hot_loop.h"
#include "core/filters/filters.h"
#include "core/filters/lines.h"

namespace texkiln::filters {
namespace {

struct Chord {
    int dy;
    int dz;
    int reach;  ///< To either side.
};

std::vector<Chord> chords_of(const Lengths& radius, const std::array<int, 3>& size) {
    constexpr double slack = 1 + 1e-9;  // A texel on the rim is within.
    const auto whole = [&](double length, int axis) {
        return static_cast<int>(std::min(length * slack, size[axis] / 2.0));
    };
    std::vector<Chord> chords;
    for (int dz = -whole(radius[2], 2); dz <= whole(radius[2], 2); ++dz) {
        for (int dy = -whole(radius[1], 1); dy <= whole(radius[1], 1); ++dy) {
            const double y = dy / radius[1];
            const double z = dz / radius[2];
            const double left = slack - y * y - z * z;
            if (left >= 0) chords.push_back({dy, dz, whole(radius[0] * std::sqrt(left), 0)});
        }
    }
    std::ranges::stable_sort(chords, std::greater(), &Chord::reach);
    return chords;
}

/// One pass over a row: it is widened by `shift` to either side, and then joined by two chords.
struct Step {
    int shift = 0;
    std::array<Chord, 2> chords = {};  ///< The row's own, which changes nothing, unless set.
};

std::vector<Step> steps_for(std::span<const Chord> chords) {
    std::vector<Step> steps(1);
    std::size_t joined = 0;
    for (std::size_t i = 0; i < chords.size(); ++i) {
        if (joined == 2) {
            steps.emplace_back();
            joined = 0;
        }
        steps.back().chords[joined++] = chords[i];
        // Each shift may triple the width that is covered.
        const int reach = chords[i].reach - (i + 1 < chords.size() ? chords[i + 1].reach : 0);
        for (int covered = 0; covered < reach; covered += steps.back().shift) {
            steps.push_back({.shift = std::min(2 * covered + 1, reach - covered)});
            joined = 0;
        }
    }
    return steps;
}

float greater(float a, float b) {
    return a > b ? a : b;
}

void widen_and_join(float* __restrict to, const float* from, int shift, const float* a,
                    const float* b, int width) {
    for (int x = 0; x < width; ++x) {
        to[x] = greater(greater(greater(from[x - shift], from[x + shift]), from[x]),
                        greater(a[x], b[x]));
    }
}

/// Rows take each step together, so that the chords of one are still in cache for the next.
constexpr int rows_together = 12;

/// `spare` is one row more than that, each with room for any shift at either end.
TEXKILN_HOT_LOOP void dilate_rows(const Plane& plane, std::span<const Step> steps, int first,
                                  int end, std::span<float*> spare, Plane& result) {
    const std::array<int, 3> size = plane.box().size;
    const int width = size[0];
    for (int i = first; i < end; ++i) std::copy_n(plane.row(i), width, spare[i - first]);
    for (const Step& step : steps) {
        for (int i = first; i < end; ++i) {
            const auto row_of = [&](const Chord& chord) {
                const int y = (i % size[1] + chord.dy + size[1]) % size[1];
                const int z = (i / size[1] + chord.dz + size[2]) % size[2];
                return plane.row(z * size[1] + y);
            };
            float*& row = spare[i - first];
            std::copy_n(row + width - step.shift, step.shift, row - step.shift);
            std::copy_n(row, step.shift, row + width);
            widen_and_join(&step == &steps.back() ? result.row(i) : spare.back(), row, step.shift,
                           row_of(step.chords[0]), row_of(step.chords[1]), width);
            std::swap(row, spare.back());
        }
    }
}

}  // namespace

Plane dilate(const Plane& plane, const Lengths& radius) {
    const std::vector<Step> steps = steps_for(chords_of(radius, plane.box().size));
    const int margin = std::ranges::max(steps, {}, &Step::shift).shift / bundle_width + 1;
    const std::size_t length = plane.width() / bundle_width + 1 + 2 * margin;
    const int groups = (plane.rows() - 1) / rows_together + 1;
    Plane result(plane.box());
    share(groups, steps.size() * plane.width() * rows_together, [&](int first, int end) {
        std::array<float*, rows_together + 1> spare;
        std::vector<Lanes> buffer(spare.size() * length);
        for (std::size_t i = 0; i < spare.size(); ++i)
            spare[i] = buffer[i * length + margin].data();
        for (int top = first * rows_together; top < end * rows_together; top += rows_together) {
            dilate_rows(plane, steps, top, std::min(top + rows_together, plane.rows()), spare,
                        result);
        }
    });
    return result;
}

}  // namespace texkiln::filters
