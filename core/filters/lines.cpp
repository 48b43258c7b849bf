#include "core/filters/lines.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "core/base/divide_up.h"
#include "core/base/hot_loop.h"

namespace texkiln::filters {
namespace {

/// Where a bundle's lines lie in a plane.
struct Bundle {
    float* first;
    int lines;
    std::ptrdiff_t across;  ///< From one line to the next.
    std::ptrdiff_t along;
};

using Quad = float __attribute__((vector_size(16)));

/// Copies four rows of four floats as four columns.
void transpose(const float* from, std::ptrdiff_t from_step, float* to, std::ptrdiff_t to_step) {
    std::array<Quad, 4> rows;
    for (int i = 0; i < 4; ++i) std::memcpy(&rows[i], from + i * from_step, sizeof(Quad));
    for (int round = 0; round < 2; ++round) {
        rows = {__builtin_shufflevector(rows[0], rows[2], 0, 4, 1, 5),
                __builtin_shufflevector(rows[0], rows[2], 2, 6, 3, 7),
                __builtin_shufflevector(rows[1], rows[3], 0, 4, 1, 5),
                __builtin_shufflevector(rows[1], rows[3], 2, 6, 3, 7)};
    }
    for (int i = 0; i < 4; ++i) std::memcpy(to + i * to_step, &rows[i], sizeof(Quad));
}

/// Copies from the plane to `lanes`, or back.
TEXKILN_HOT_LOOP void copy(const Bundle& bundle, std::span<Lanes> lanes, bool back) {
    const auto length = std::ssize(lanes);
    const bool full = bundle.lines == bundle_width;
    std::ptrdiff_t i = 0;
    for (; full && bundle.across == 1 && i < length; ++i) {
        float* const texels = bundle.first + i * bundle.along;
        if (back) __builtin_prefetch(texels + bundle_width, 0, 2);  // For the next bundle.
        std::memcpy(back ? texels : lanes[i].data(), back ? lanes[i].data() : texels,
                    sizeof(Lanes));
    }
    for (; full && bundle.along == 1 && i + 4 <= length; i += 4) {
        for (int line = 0; line < bundle_width; line += 4) {
            float* const texels = bundle.first + line * bundle.across + i;
            if (back) transpose(&lanes[i][line], bundle_width, texels, bundle.across);
            if (!back) transpose(texels, bundle.across, &lanes[i][line], bundle_width);
        }
    }
    for (; i < length; ++i) {
        if (!back) lanes[i] = {};
        for (int line = 0; line < bundle.lines; ++line) {
            float& texel = bundle.first[line * bundle.across + i * bundle.along];
            (back ? texel : lanes[i][line]) = back ? lanes[i][line] : texel;
        }
    }
}

}  // namespace

void share(int count, std::size_t texels, const std::function<void(int first, int end)>& work) {
    constexpr std::size_t least_texels = 1 << 16;
    const auto grain = static_cast<int>(std::max<std::size_t>(least_texels / texels, 1));
    if (count <= grain) return work(0, count);
    tbb::parallel_for(tbb::blocked_range(0, count, grain),
                      [&](const tbb::blocked_range<int>& part) { work(part.begin(), part.end()); });
}

void for_each_bundle(ir::Plane& plane, int axis,
                     const std::function<void(std::span<Lanes>, std::span<Lanes>)>& work) {
    const std::array<int, 3>& size = plane.box().size;
    const std::array<std::ptrdiff_t, 3> steps = {1, plane.stride(), plane.stride() * size[1]};
    const int side = axis == 0 ? 1 : 0;
    const int other = 3 - axis - side;
    const int per_layer = divide_up(size[side], bundle_width);
    const std::size_t length = size[axis];

    share(per_layer * size[other], length * bundle_width, [&](int first, int end) {
        std::vector<Lanes> buffer(2 * length);
        const std::span<Lanes> lanes(buffer.data(), length);
        for (int i = first; i < end; ++i) {
            const int line = i % per_layer * bundle_width;
            const Bundle bundle = {plane.row(0) + i / per_layer * steps[other] + line * steps[side],
                                   std::min(bundle_width, size[side] - line), steps[side],
                                   steps[axis]};
            copy(bundle, lanes, false);
            work(lanes, std::span(buffer).last(length));
            copy(bundle, lanes, true);
        }
    });
}

}  // namespace texkiln::filters
