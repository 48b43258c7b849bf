// The range, mean and clipped share of the values that go into a file.
#pragma once

#include <cstdint>
#include <limits>

#include "core/image/writer.h"

namespace texkiln::bake {

/// Of all channels together, as they are stored but before they are rounded or saturated.
struct Statistics {
    float min = std::numeric_limits<float>::infinity();
    float max = -std::numeric_limits<float>::infinity();
    double sum = 0;
    std::int64_t count = 0;
    std::int64_t clipped = 0;  ///< Samples that saturation moved by more than rounding would.

    /// Adds `rows` rows of `columns` values, which start `stride` apart.
    void add(const float* values, int columns, int rows, int stride, const image::FileSpec& spec);
    void add(const Statistics& other);
};

}  // namespace texkiln::bake
