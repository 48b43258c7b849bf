#include "core/image/png/literal_packer.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "core/base/hot_loop.h"

namespace texkiln::image::png {
namespace {

using std::size_t;
using std::uint16_t;
using std::uint8_t;
using Entry = LiteralPacker::Entry;
using Singles = LiteralPacker::Singles;
using Pairs = LiteralPacker::Pairs;

/// The pair table has a row and a column for each residual from -15 to 15, and one for all others.
constexpr uint8_t reach = 15;
constexpr uint8_t far = 2 * reach + 1;
constexpr size_t slots = far + 1;

/// Longer than any write, yet four such lengths still add up within a byte.
constexpr Entry too_long = 63;

uint8_t slot_of(uint8_t byte) {
    return std::min<uint8_t>(byte + reach, far);
}

uint8_t byte_in(size_t slot) {
    return slot - reach;
}

unsigned length_of(Entry entry) {
    return entry & 0xff;
}

/// Writes four entries at once, unless they are too long for that. As in Zstandard's Huffman coder,
/// an entry serves unmasked as shift count, bits and length: the debris stays in the bottom byte.
bool put_four(Entry a, Entry b, Entry c, Entry d, BitWriter& out) {
    const unsigned length = length_of(a + b + c + d);
    if (length > BitWriter::most_bits) [[unlikely]]
        return false;
    const Entry joined = ((a >> (b & 63) | b) >> (c & 63) | c) >> (d & 63) | d;
    out.put(joined >> (-length & 63), length);
    return true;
}

void put_each(const Singles& singles, const uint8_t* bytes, size_t count, BitWriter& out) {
    for (size_t i = 0; i < count; ++i) {
        const Entry entry = singles[bytes[i]];
        out.put(entry >> (64 - length_of(entry)), length_of(entry));
    }
}

void put_by_fours(const Singles& singles, const uint8_t* bytes, size_t count, BitWriter& out) {
    for (; count >= 4; count -= 4, bytes += 4) {
        if (!put_four(singles[bytes[0]], singles[bytes[1]], singles[bytes[2]], singles[bytes[3]],
                      out)) {
            put_each(singles, bytes, 4, out);
        }
    }
    put_each(singles, bytes, count, out);
}

constexpr size_t block_bytes = 128;

void put_block_by_pairs(const Singles& singles, const Pairs& pairs, const uint8_t* bytes,
                        BitWriter& out) {
    std::array<uint8_t, block_bytes> byte_slots;
    for (size_t i = 0; i < block_bytes; ++i) byte_slots[i] = slot_of(bytes[i]);
    std::array<uint16_t, block_bytes / 2> at;
    std::memcpy(at.data(), byte_slots.data(), block_bytes);
    for (uint16_t& both : at) both = (both & 0xff) + (both >> 8) * slots;

    for (size_t i = 0; i < at.size(); i += 4) {
        if (!put_four(pairs[at[i]], pairs[at[i + 1]], pairs[at[i + 2]], pairs[at[i + 3]], out)) {
            put_by_fours(singles, bytes + 2 * i, 8, out);
        }
    }
}

TEXKILN_HOT_LOOP void put_bytes(const Singles& singles, const Pairs* pairs,
                                std::span<const uint8_t> bytes, BitWriter& writer) {
    BitWriter out = writer;  // A copy that no store can alias stays in registers.
    for (; pairs && bytes.size() >= block_bytes; bytes = bytes.subspan(block_bytes)) {
        put_block_by_pairs(singles, *pairs, bytes.data(), out);
    }
    put_by_fours(singles, bytes.data(), bytes.size(), out);
    writer = out;
}

TEXKILN_HOT_LOOP void fill_pairs(const Singles& singles, Pairs& pairs) {
    std::array<Entry, slots> near;
    for (size_t slot = 0; slot < slots; ++slot) near[slot] = singles[byte_in(slot)];
    for (size_t second = 0; second < far; ++second) {
        Entry* row = &pairs[second * slots];
        const Entry last = near[second];
        for (size_t first = 0; first < slots; ++first) {
            const Entry length = length_of(near[first]);
            row[first] = ((near[first] - length) >> length_of(last)) + last + length;
        }
        row[far] = too_long;
    }
    std::fill_n(&pairs[far * slots], slots, too_long);
}

/// A far byte costs a mispredicted branch, so pairs pay only where such bytes are rare.
bool mostly_near(std::span<const std::uint32_t> weights) {
    const auto all = std::accumulate(weights.begin(), weights.begin() + 256, std::uint64_t{0});
    std::uint64_t near = 0;
    for (size_t slot = 0; slot < far; ++slot) near += weights[byte_in(slot)];
    return (all - near) * 64 < all;
}

}  // namespace

LiteralPacker::LiteralPacker(const Code& code, std::span<const std::uint32_t> weights)
    : use_pairs_(mostly_near(weights)) {
    for (size_t byte = 0; byte < singles_.size(); ++byte) {
        const Codeword word = code[byte];
        singles_[byte] = Entry{word.bits} << (-word.length & 63) | word.length;
    }
    if (use_pairs_) fill_pairs(singles_, pairs_);
}

void LiteralPacker::put(std::span<const uint8_t> bytes, BitWriter& out) const {
    put_bytes(singles_, use_pairs_ ? &pairs_ : nullptr, bytes, out);
}

}  // namespace texkiln::image::png
