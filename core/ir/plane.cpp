#include "core/ir/plane.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "core/base/divide_up.h"

namespace texkiln::ir {
namespace {

constexpr std::size_t line_floats = 16;
constexpr std::size_t huge_page = 2 << 20;

/// An odd number of cache lines, so that the texels of a column do not compete for one cache set.
std::ptrdiff_t stride_for(int width) {
    if (width < static_cast<int>(line_floats)) return width;
    return static_cast<std::ptrdiff_t>((divide_up<std::size_t>(width, line_floats) | 1) *
                                       line_floats);
}

}  // namespace

bool Box::contains(const Box& other) const {
    return joined(other) == *this;
}

Box Box::joined(const Box& other) const {
    if (texels() == 0 || other.texels() == 0) return texels() == 0 ? other : *this;
    Box both;
    for (int axis = 0; axis < 3; ++axis) {
        both.first[axis] = std::min(first[axis], other.first[axis]);
        both.size[axis] = std::max(end(axis), other.end(axis)) - both.first[axis];
    }
    return both;
}

Plane::Plane(const Box& box) : box_(box), stride_(stride_for(box.size[0])) {
    const std::size_t bytes = (stride_ * rows() + line_floats) * sizeof(float);
    const std::size_t alignment = bytes < huge_page ? line_floats * sizeof(float) : huge_page;
    const std::size_t rounded = divide_up(bytes, alignment) * alignment;
    values_.reset(static_cast<float*>(std::aligned_alloc(alignment, rounded)));
    if (!values_) throw std::bad_alloc();
    // Faulting in small pages would take longer than most filters do.
    if (alignment == huge_page) madvise(values_.get(), rounded, MADV_HUGEPAGE);
}

}  // namespace texkiln::ir
