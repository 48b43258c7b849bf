#include "core/image/png/huffman.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace texkiln::image::png {
namespace {

using std::size_t;
using std::uint16_t;
using std::uint32_t;

/// How many codewords there are of each length.
using LengthCounts = std::array<unsigned, longest_codeword + 1>;

struct Leaves {
    std::array<uint16_t, alphabet_size> symbols;
    std::array<uint32_t, alphabet_size + 1> weights;  ///< Ends with one that is never lightest.
    size_t count = 0;
};

constexpr uint32_t heaviest = std::numeric_limits<uint32_t>::max();

/// The symbols in use, lightest first. A counting sort on the logarithm, in eighths of an octave,
/// is several times faster than an exact one, and weights that close hardly differ in length.
Leaves sort_leaves(std::span<const uint32_t> weights) {
    const auto rank = [](uint32_t weight) {
        return (std::bit_cast<uint32_t>(static_cast<float>(weight)) >> 20) - (127 << 3);
    };
    std::array<uint16_t, 32 * 8 + 2> starts = {};
    for (const uint32_t weight : weights) {
        if (weight != 0) ++starts[rank(weight) + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    Leaves leaves;
    leaves.count = starts.back();
    for (size_t symbol = 0; symbol < weights.size(); ++symbol) {
        if (weights[symbol] == 0) continue;
        const size_t place = starts[rank(weights[symbol])]++;
        leaves.symbols[place] = symbol;
        leaves.weights[place] = weights[symbol];
    }
    leaves.weights[leaves.count] = heaviest;
    return leaves;
}

/// The depths of Huffman's tree, with those beyond `longest` counted as `longest`. Branches are
/// made in order of weight, so two queues do the work of a heap (van Leeuwen, 1976).
LengthCounts count_depths(const Leaves& leaves, unsigned longest) {
    std::array<uint32_t, alphabet_size> branch_weights;
    std::array<uint16_t, alphabet_size> parents;
    const size_t root = leaves.count - 2;
    size_t next_leaf = 0;
    size_t next_branch = 0;
    for (size_t branch = 0; branch <= root; ++branch) {
        const auto take_lightest = [&] {
            if (leaves.weights[next_leaf] <= branch_weights[next_branch]) {
                return leaves.weights[next_leaf++];
            }
            parents[next_branch] = branch;
            return branch_weights[next_branch++];
        };
        branch_weights[branch] = heaviest;
        const uint32_t first = take_lightest();
        branch_weights[branch] = first + take_lightest();
    }

    // Going down from the root, each level's branches are those whose parents are on the last.
    LengthCounts counts = {};
    size_t level_begin = root;
    size_t level_size = 1;
    for (unsigned depth = 1; level_size > 0; ++depth) {
        const size_t below_begin =
            std::lower_bound(parents.begin(), parents.begin() + level_begin, level_begin) -
            parents.begin();
        const size_t below_size = level_begin - below_begin;
        counts[std::min(depth, longest)] += 2 * level_size - below_size;
        level_begin = below_begin;
        level_size = below_size;
    }
    return counts;
}

/// Leaves that were pulled up to `longest` overfill the tree. Each step here makes room for one,
/// by pairing it with the deepest leaf that can still move down.
void make_room(LengthCounts& counts, unsigned longest) {
    unsigned filled = 0;
    for (unsigned length = 1; length <= longest; ++length) {
        filled += counts[length] << (longest - length);
    }
    for (; filled > 1U << longest; --filled) {
        unsigned length = longest - 1;
        while (counts[length] == 0) --length;
        --counts[length];
        counts[length + 1] += 2;
        --counts[longest];
    }
}

uint16_t reverse_bits(uint16_t bits) {
    bits = (bits & 0x5555) << 1 | (bits >> 1 & 0x5555);
    bits = (bits & 0x3333) << 2 | (bits >> 2 & 0x3333);
    bits = (bits & 0x0f0f) << 4 | (bits >> 4 & 0x0f0f);
    return bits << 8 | bits >> 8;
}

/// One step in the header's list of lengths: a length itself, or a repeat with its count.
struct LengthToken {
    std::uint8_t symbol;
    std::uint8_t extra;
    std::uint8_t extra_bits;
};

/// The token for as many as it can cover of `run` equal lengths, and that number.
std::pair<LengthToken, size_t> next_token(std::uint8_t length, size_t run, bool follows_same) {
    const auto repeat = [&](std::uint8_t symbol, size_t least, std::uint8_t extra_bits) {
        const std::uint8_t extra = std::min<size_t>(run - least, (1U << extra_bits) - 1);
        return std::pair(LengthToken{symbol, extra, extra_bits}, least + extra);
    };
    if (length == 0 && run >= 11) return repeat(18, 11, 7);
    if (length == 0 && run >= 3) return repeat(17, 3, 3);
    if (follows_same && run >= 3) return repeat(16, 3, 2);
    return {{length, 0, 0}, 1};
}

}  // namespace

Code build_code(std::span<const uint32_t> weights, unsigned longest) {
    const Leaves leaves = sort_leaves(weights);
    LengthCounts counts = count_depths(leaves, longest);
    make_room(counts, longest);

    Code code;
    const uint16_t* lightest = leaves.symbols.data();
    for (unsigned length = longest; length > 0; --length) {
        for (unsigned i = 0; i < counts[length]; ++i) code[*lightest++].length = length;
    }

    // Codewords are aligned to the top of 16 bits here, so reversing them leaves them at the
    // bottom.
    LengthCounts next = {};
    for (unsigned length = 1; length < longest; ++length) {
        next[length + 1] = next[length] + (counts[length] << (16 - length));
    }
    const std::span used(code.data(), weights.size());
    for (Codeword& word : used) {
        word.bits = next[word.length];
        next[word.length] += 0x10000 >> word.length;
    }
    for (Codeword& word : used) word.bits = reverse_bits(word.bits);
    return code;
}

void put_block_header(const Code& code, BitWriter& out) {
    size_t symbols = alphabet_size;
    while (code[symbols - 1].length == 0) --symbols;

    // A second distance goes unused, but makes that code complete, as strict decoders want it.
    constexpr size_t distances = 2;
    std::array<LengthToken, alphabet_size + distances> tokens;
    size_t token_count = 0;
    for (size_t begin = 0, end = 0; begin < symbols; begin = end) {
        const std::uint8_t length = code[begin].length;
        while (end < symbols && code[end].length == length) ++end;
        for (size_t at = begin; at < end;) {
            const auto [token, covered] = next_token(length, end - at, at > begin);
            tokens[token_count++] = token;
            at += covered;
        }
    }
    for (size_t i = 0; i < distances; ++i) tokens[token_count++] = {1, 0, 0};

    constexpr std::array<std::uint8_t, 19> order = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    std::array<uint32_t, order.size()> weights = {};
    for (size_t i = 0; i < token_count; ++i) ++weights[tokens[i].symbol];
    const Code token_code = build_code(weights, 7);

    out.put(0b100, 3);  // Not the last block; dynamic codes.
    out.put(symbols - 257, 5);
    out.put(distances - 1, 5);
    out.put(order.size() - 4, 4);
    for (const std::uint8_t symbol : order) out.put(token_code[symbol].length, 3);
    for (const LengthToken& token : std::span(tokens.data(), token_count)) {
        const Codeword word = token_code[token.symbol];
        out.put(word.bits | token.extra << word.length, word.length + token.extra_bits);
    }
}

}  // namespace texkiln::image::png
