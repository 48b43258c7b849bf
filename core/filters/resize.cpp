// Planes with fewer texels than they had.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/filters/filters.h"
#include "core/filters/lines.h"

namespace texkiln::filters {
namespace {

/// Calls `use(index, weight)` for those of `from` texels that lie under texel `index` of `to`.
template <class Use>
void for_each_covered(std::int64_t index, std::int64_t from, std::int64_t to, Use use) {
    const std::int64_t begin = index * from;
    for (std::int64_t i = begin / to; i * to < begin + from; ++i) {
        const std::int64_t overlap = std::min((i + 1) * to, begin + from) - std::max(i * to, begin);
        use(i, static_cast<float>(overlap) / static_cast<float>(from));
    }
}

}  // namespace

Plane shrink(const Plane& plane, const ir::Box& box) {
    Plane result(box);
    share(result.rows(), plane.width(), [&](int first, int end) {
        std::vector<float> sums(plane.width());
        for (int y = first; y < end; ++y) {
            std::ranges::fill(sums, 0);
            for_each_covered(y, plane.rows(), result.rows(), [&](std::int64_t row, float weight) {
                for (int x = 0; x < plane.width(); ++x) sums[x] += plane.row(row)[x] * weight;
            });
            for (int x = 0; x < result.width(); ++x) {
                float sum = 0;
                for_each_covered(
                    x, plane.width(), result.width(),
                    [&](std::int64_t column, float weight) { sum += sums[column] * weight; });
                result.row(y)[x] = sum;
            }
        }
    });
    return result;
}

Plane crop(const Plane& plane, const ir::Box& box) {
    Plane result(box);
    share(result.rows(), result.width(), [&](int first, int end) {
        for (int row = first; row < end; ++row) {
            std::copy_n(plane.at(box.first[0], box.first[1] + row % box.size[1],
                                 box.first[2] + row / box.size[1]),
                        result.width(), result.row(row));
        }
    });
    return result;
}

}  // namespace texkiln::filters
