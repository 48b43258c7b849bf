// Whole pictures of floats, which carry values from one pass of a program to later ones.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <vector>

namespace texkiln::ir {

/// A block of texels, in the indices of the image. It may reach beyond the image.
struct Box {
    std::array<int, 3> first = {};
    std::array<int, 3> size = {};

    int end(int axis) const { return first[axis] + size[axis]; }
    double texels() const { return 1.0 * size[0] * size[1] * size[2]; }
    bool contains(const Box& other) const;

    /// The least box that holds both. An empty box adds nothing.
    Box joined(const Box& other) const;

    auto operator<=>(const Box&) const = default;
};

/// One float for each texel of a box. Rows count on through the slices.
class Plane {
public:
    /// The values are left undefined.
    explicit Plane(const Box& box);

    const Box& box() const { return box_; }
    int width() const { return box_.size[0]; }
    int rows() const { return box_.size[1] * box_.size[2]; }

    /// The distance between rows, which leaves room to read a whole vector at any texel.
    std::ptrdiff_t stride() const { return stride_; }

    float* row(std::ptrdiff_t index) { return values_.get() + index * stride_; }
    const float* row(std::ptrdiff_t index) const { return values_.get() + index * stride_; }

    /// By the indices of the image.
    const float* at(int x, int y, int z) const {
        return row((z - box_.first[2]) * box_.size[1] + y - box_.first[1]) + (x - box_.first[0]);
    }

private:
    struct Free {
        void operator()(float* values) const { std::free(values); }
    };

    Box box_;
    std::ptrdiff_t stride_;
    std::unique_ptr<float, Free> values_;
};

/// By their numbers in a program. Those that are not at hand are null.
using Planes = std::vector<std::shared_ptr<const Plane>>;

}  // namespace texkiln::ir
