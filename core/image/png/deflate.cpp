#include "core/image/png/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>
#include <vector>

#include "core/base/divide_up.h"
#include "core/image/bytes.h"
#include "core/image/png/huffman.h"
#include "core/image/png/literal_packer.h"

namespace texkiln::image::png {
namespace {

using std::size_t;
using std::uint32_t;
using std::uint8_t;
using Weights = std::array<uint32_t, alphabet_size>;

/// Literal bytes, then that many repeats of the last one.
struct Stretch {
    std::span<const uint8_t> literals;
    size_t repeats;
};

/// Runs are looked for a window at a time. Shorter ones cost only a bit for each zero anyway.
constexpr size_t window = 32;

bool is_zero_window(const uint8_t* bytes) {
    std::uint64_t any = 0;
    for (size_t i = 0; i < window; i += sizeof any) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes + i, sizeof word);
        any |= word;
    }
    return any == 0;
}

std::vector<Stretch> split_at_zero_runs(std::span<const uint8_t> bytes) {
    std::vector<Stretch> stretches;
    size_t done = 0;
    for (size_t at = 0; at + window <= bytes.size(); at += window) {
        if (!is_zero_window(&bytes[at])) continue;
        size_t first = at;
        while (first > done && bytes[first - 1] == 0) --first;
        while (at + window <= bytes.size() && is_zero_window(&bytes[at])) at += window;
        while (at < bytes.size() && bytes[at] == 0) ++at;
        stretches.push_back({bytes.subspan(done, first + 1 - done), at - first - 1});
        done = at;
        at -= window;
    }
    stretches.push_back({bytes.subspan(done), 0});
    return stretches;
}

/// Calls visit(symbol, extra, extra_bits) for each match that `repeats` takes (RFC 1951, 3.2.5).
template <class Visit>
void for_each_match(size_t repeats, Visit visit) {
    constexpr size_t shortest = 3;
    constexpr size_t longest = 258;
    while (repeats > 0) {
        const size_t length = repeats <= longest ? repeats : std::min(longest, repeats - shortest);
        repeats -= length;
        if (length == longest) {
            visit(alphabet_size - 1, 0, 0);
            continue;
        }
        const size_t excess = length - shortest;
        const unsigned extra_bits = std::bit_width(excess >> 3);
        visit(end_of_block + 1 + 4 * extra_bits + (excess >> extra_bits),
              excess & ((1U << extra_bits) - 1), extra_bits);
    }
}

/// Counting every literal would take as long as coding it, so this counts a burst of them in every
/// `sparsity`. A burst holds whole pixels of any size, so that no channel is favoured.
Weights sample_literals(std::span<const Stretch> stretches, size_t sparsity) {
    constexpr size_t burst = 24;
    Weights counts = {};
    size_t at = 0;
    for (const Stretch& stretch : stretches) {
        const size_t size = stretch.literals.size();
        for (; at < size; at += burst * sparsity) {
            for (const uint8_t byte : stretch.literals.subspan(at, std::min(burst, size - at))) {
                ++counts[byte];
            }
        }
        at = sparsity == 1 ? 0 : at - size;
    }
    return counts;
}

Weights weigh_symbols(std::span<const Stretch> stretches) {
    size_t literals = 0;
    for (const Stretch& stretch : stretches) literals += stretch.literals.size();
    const size_t sparsity = std::clamp<size_t>(literals / 2048, 1, 31);
    Weights weights = sample_literals(stretches, sparsity);

    if (sparsity > 1) {
        // A byte that the sample missed may still occur. Together, such bytes are about as common
        // as those that were seen just once (Good, 1953).
        const std::span counts(weights.data(), end_of_block);
        const size_t missed = std::count(counts.begin(), counts.end(), 0U);
        const size_t seen_once = std::count(counts.begin(), counts.end(), 1U);
        const uint32_t least = std::clamp<size_t>(sparsity * seen_once / (missed + 1), 1, sparsity);
        for (uint32_t& count : counts) count = std::max<uint32_t>(count * sparsity, least);
    }
    for (const Stretch& stretch : stretches) {
        for_each_match(stretch.repeats,
                       [&](size_t symbol, size_t, unsigned) { ++weights[symbol]; });
    }
    weights[end_of_block] = 1;
    return weights;
}

void put_stored_header(size_t size, BitWriter& out) {
    out.put(0, 3);  // Not the last block; stored.
    out.pad_to_byte();
    out.put(size | (size ^ 0xffff) << 16, 32);
}

size_t write_coded(std::span<const uint8_t> bytes, uint8_t* start) {
    const std::vector<Stretch> stretches = split_at_zero_runs(bytes);
    const Weights weights = weigh_symbols(stretches);
    const Code code = build_code(weights, longest_codeword);
    const LiteralPacker packer(code, weights);

    BitWriter out(start);
    put_block_header(code, out);
    for (const Stretch& stretch : stretches) {
        packer.put(stretch.literals, out);
        for_each_match(stretch.repeats, [&](size_t symbol, size_t extra, unsigned extra_bits) {
            constexpr unsigned distance_bits = 1;
            const Codeword word = code[symbol];
            out.put(word.bits | extra << word.length, word.length + extra_bits + distance_bits);
        });
    }
    out.put(code[end_of_block].bits, code[end_of_block].length);
    put_stored_header(0, out);  // The only way for a stream to reach a byte boundary.
    return out.end() - start;
}

constexpr size_t largest_stored_block = 0xffff;

size_t stored_size(size_t size) {
    constexpr size_t header_bytes = 5;
    return size + header_bytes * divide_up(size, largest_stored_block);
}

size_t write_stored(std::span<const uint8_t> bytes, uint8_t* start) {
    uint8_t* end = start;
    while (!bytes.empty()) {
        const size_t size = std::min(bytes.size(), largest_stored_block);
        BitWriter out(end);
        put_stored_header(size, out);
        end = std::copy_n(bytes.data(), size, out.end());
        bytes = bytes.subspan(size);
    }
    return end - start;
}

}  // namespace

size_t deflate_fast(std::span<const uint8_t> bytes, uint8_t* out) {
    const size_t size = write_coded(bytes, out);
    return size < stored_size(bytes.size()) ? size : write_stored(bytes, out);
}

size_t deflate_small(std::span<const uint8_t> bytes, uint8_t* out) {
    const size_t size_to_beat = deflate_fast(bytes, out);
    Bytes rival;
    rival.resize(size_to_beat);

    z_stream stream = {};
    constexpr int headerless_window = -MAX_WBITS;
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, headerless_window, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    stream.next_in = bytes.data();
    stream.avail_in = bytes.size();
    stream.next_out = rival.data();
    stream.avail_out = rival.size();
    // zlib has finished only if it leaves room to spare.
    const bool beaten = deflate(&stream, Z_SYNC_FLUSH) == Z_OK && stream.avail_out > 0;
    const size_t size = stream.total_out;
    deflateEnd(&stream);

    if (!beaten) return size_to_beat;
    std::copy_n(rival.data(), size, out);
    return size;
}

}  // namespace texkiln::image::png
