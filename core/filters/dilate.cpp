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

void raise(float* __restrict to, const float* __restrict from, int count) {
    for (int x = 0; x < count; ++x) to[x] = from[x] > to[x] ? from[x] : to[x];
}

/// Each value becomes the greatest within `reach`, in steps that triple the width covered.
void widen(float* row, int width, int reach, float* copy) {
    for (int covered = 0; covered < reach;) {
        const int shift = std::min(2 * covered + 1, reach - covered);
        std::copy_n(row, width, copy);
        for (const int turn : {shift, width - shift}) {
            raise(row, copy + turn, width - turn);
            raise(row + width - turn, copy, turn);
        }
        covered += shift;
    }
}

TEXKILN_HOT_LOOP void dilate_row(const Plane& plane, std::span<const Chord> chords, int index,
                                 float* out, float* spare) {
    const auto [width, height, depth] = plane.box().size;
    std::copy_n(plane.row(index), width, out);
    for (std::size_t i = 0; i < chords.size(); ++i) {
        const int y = (index % height + chords[i].dy + height) % height;
        const int z = (index / height + chords[i].dz + depth) % depth;
        raise(out, plane.row(z * height + y), width);
        widen(out, width, chords[i].reach - (i + 1 < chords.size() ? chords[i + 1].reach : 0),
              spare);
    }
}

}  // namespace

Plane dilate(const Plane& plane, const Lengths& radius) {
    const std::vector<Chord> chords = chords_of(radius, plane.box().size);
    Plane result(plane.box());
    share(plane.rows(), plane.width() * chords.size(), [&](int first, int end) {
        std::vector<float> spare(plane.width());
        for (int y = first; y < end; ++y) dilate_row(plane, chords, y, result.row(y), spare.data());
    });
    return result;
}

}  // namespace texkiln::filters
