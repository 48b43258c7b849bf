// Deflate's Huffman codes (RFC 1951, 3.2.2), and the header that describes them (3.2.7).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "core/image/png/bit_writer.h"

namespace texkiln::image::png {

constexpr std::size_t end_of_block = 256;  ///< After the literals, and before the match lengths.
constexpr std::size_t alphabet_size = 286;
constexpr unsigned longest_codeword = 15;

struct Codeword {
    std::uint16_t bits = 0;   ///< Reversed, ready for a BitWriter.
    std::uint8_t length = 0;  ///< 0 for a symbol that has no codeword.
};

using Code = std::array<Codeword, alphabet_size>;

/// A complete, nearly optimal code for the symbols whose weight is not zero, of which there must be
/// two or more. The weights must sum to less than 2^32.
Code build_code(std::span<const std::uint32_t> weights, unsigned longest);

/// Opens a block that is not the last. Its only distance is 1, whose codeword is a single 0 bit.
void put_block_header(const Code& code, BitWriter& out);

}  // namespace texkiln::image::png
