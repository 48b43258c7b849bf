// Writes the codewords of plain bytes, which is where a PNG of noise spends its time.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/image/png/bit_writer.h"
#include "core/image/png/huffman.h"

namespace texkiln::image::png {

class LiteralPacker {
public:
    /// `weights` are those that the code was built from. They affect only the speed.
    LiteralPacker(const Code& code, std::span<const std::uint32_t> weights);

    void put(std::span<const std::uint8_t> bytes, BitWriter& out) const;

    /// One or more codewords at the top of 64 bits, and their length in the bottom byte.
    using Entry = std::uint64_t;
    using Singles = std::array<Entry, 256>;
    using Pairs = std::array<Entry, 1024>;

private:
    Singles singles_;
    Pairs pairs_;  ///< For two neighbouring bytes that are both near zero.
    bool use_pairs_;
};

}  // namespace texkiln::image::png
