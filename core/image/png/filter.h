// PNG's row filters, which turn smooth samples into bytes near zero.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/image/bytes.h"

namespace texkiln::image::png {

/// Exchanges the two bytes of every 16-bit sample.
void swap_byte_pairs(std::span<std::uint8_t> samples);

/// Fills `filtered` with each row's filter type and its residuals. The first row takes Sub, which
/// needs nothing from the band above, and the others take Paeth.
void filter_rows(std::span<const std::uint8_t> rows, std::size_t row_bytes, std::size_t pixel_bytes,
                 Bytes& filtered);

}  // namespace texkiln::image::png
