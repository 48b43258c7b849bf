#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace texkiln {
namespace {

constexpr std::size_t longest_quoted = 64;

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    // Generated names are long, many, and alike at the start.
    const auto shared = std::ranges::mismatch(a, b).in1 - a.begin();
    a.remove_prefix(shared);
    b.remove_prefix(shared);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        two_above.swap(above);
        above.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string lower_case(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> names) {
    const std::string wanted = lower_case(word.substr(0, longest_quoted));
    std::size_t least = (wanted.size() + 1) / 3 + 1;
    std::string hint;
    for (const std::string_view name : names) {
        const bool abbreviated = wanted.size() >= 3 && name.starts_with(wanted);
        std::size_t distance = edit_distance(wanted, lower_case(name.substr(0, longest_quoted)));
        if (abbreviated) distance = std::min<std::size_t>(distance, 1);
        if (distance < least) {
            least = distance;
            hint = fmt::format("did you mean {}?", in_quotes(name));
        }
    }
    return hint;
}

std::string suggest_one_of(std::string_view word, std::span<const std::string_view> names) {
    std::string hint = did_you_mean(word, names);
    if (!hint.empty() || names.empty()) return hint;
    return fmt::format("choose from: {}", fmt::join(names, ", "));
}

std::string in_quotes(std::string_view text) {
    return fmt::format("'{:.{}}{}'", text, longest_quoted,
                       text.size() > longest_quoted ? "..." : "");
}

}  // namespace texkiln
