#include "core/image/png/filter.h"

#include <algorithm>
#include <cstring>

#include "core/base/hot_loop.h"

namespace texkiln::image::png {
namespace {

using std::size_t;
using std::uint8_t;

constexpr uint8_t sub_filter = 1;
constexpr uint8_t paeth_filter = 4;

/// Whichever neighbour is nearest to left + up - corner (PNG specification, 9.4), found without
/// leaving eight bits, so that a vector holds as many lanes as it can.
uint8_t paeth(uint8_t left, uint8_t up, uint8_t corner) {
    const uint8_t low = std::min(left, up);
    const uint8_t high = std::max(left, up);
    // With the corner between the two, the estimate lies `rise` above low, `fall` below high, and
    // their difference from the corner. With the corner outside, one of them is zero.
    const uint8_t rise = std::max(high, corner) - corner;
    const uint8_t fall = corner - std::min(low, corner);
    const uint8_t half_rise = rise >> 1;
    const uint8_t half_fall = fall >> 1;
    const uint8_t otherwise = rise <= half_fall ? low : corner;
    return fall <= half_rise ? high : otherwise;
}

/// Sets out[i] to residual(i) from `begin` to `end`. The last vector overlaps the one before it,
/// because a scalar tail would take longer than all the rest of a short row.
template <class Residual>
void fill(uint8_t* __restrict out, size_t begin, size_t end, Residual residual) {
    constexpr size_t lanes = 64;
    if (end - begin < lanes) {
        for (size_t i = begin; i < end; ++i) out[i] = residual(i);
        return;
    }
    for (size_t next = begin; next < end; next += lanes) {
        const size_t first = std::min(next, end - lanes);
        for (size_t i = 0; i < lanes; ++i) out[first + i] = residual(first + i);
    }
}

}  // namespace

TEXKILN_HOT_LOOP void swap_byte_pairs(std::span<uint8_t> samples) {
    for (size_t i = 0; i < samples.size() / 2; ++i) {
        std::uint16_t sample = 0;
        std::memcpy(&sample, &samples[2 * i], 2);
        sample = sample << 8 | sample >> 8;
        std::memcpy(&samples[2 * i], &sample, 2);
    }
}

TEXKILN_HOT_LOOP void filter_rows(std::span<const uint8_t> rows, size_t row_bytes,
                                  size_t pixel_bytes, Bytes& filtered) {
    const size_t row_count = rows.size() / row_bytes;
    filtered.resize(rows.size() + row_count);
    for (size_t y = 0; y < row_count; ++y) {
        const uint8_t* row = rows.data() + y * row_bytes;
        uint8_t* out = filtered.data() + y * (row_bytes + 1);
        *out++ = y == 0 ? sub_filter : paeth_filter;
        if (y == 0) {
            std::copy_n(row, pixel_bytes, out);
            fill(out, pixel_bytes, row_bytes,
                 [=](size_t i) { return row[i] - row[i - pixel_bytes]; });
        } else {
            const uint8_t* up = row - row_bytes;
            for (size_t i = 0; i < pixel_bytes; ++i) out[i] = row[i] - up[i];
            fill(out, pixel_bytes, row_bytes, [=](size_t i) {
                return row[i] - paeth(row[i - pixel_bytes], up[i], up[i - pixel_bytes]);
            });
        }
    }
}

}  // namespace texkiln::image::png
