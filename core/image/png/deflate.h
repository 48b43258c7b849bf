// Compresses filtered rows into pieces of a deflate stream (RFC 1951).
//
// A piece refers to nothing before it, ends on a byte boundary and is never the last block, so
// pieces made on different threads can simply be joined.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace texkiln::image::png {

/// What makes a zlib stream (RFC 1950) of some pieces.
constexpr std::array<std::uint8_t, 2> zlib_header = {0x78, 0x01};

/// An empty last block, then the Adler-32 of all the input.
constexpr std::array<std::uint8_t, 6> zlib_ending(std::uint32_t adler) {
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(adler >> shift); };
    return {0x03, 0x00, byte(24), byte(16), byte(8), byte(0)};
}

/// The most that one piece takes as input.
constexpr std::size_t largest_piece = std::size_t{1} << 30;

/// The room that the functions below need for `size` bytes of input. They keep much less.
constexpr std::size_t deflate_room(std::size_t size) {
    return 2 * size + 1024;
}

/// One Huffman code, and no matches but runs of zeros: a search of noise for any others costs
/// time and finds nothing. Stores what it cannot shrink. Returns the size of the piece at `out`.
std::size_t deflate_fast(std::span<const std::uint8_t> bytes, std::uint8_t* out);

/// The smaller of that and zlib's result, which is far smaller for pictures that repeat.
std::size_t deflate_small(std::span<const std::uint8_t> bytes, std::uint8_t* out);

}  // namespace texkiln::image::png
