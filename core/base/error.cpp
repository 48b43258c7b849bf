#include "core/base/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

namespace texkiln {
namespace {

constexpr std::size_t most_diagnostics = 10;
constexpr std::size_t longest_sentence = 800;
constexpr std::size_t context_bytes = 80;  // Shown on each side of the caret.

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

std::size_t count_characters(std::string_view text) {
    return text.size() - std::ranges::count_if(text, continues_character);
}

/// Keeps a terminal from acting on control characters in the user's text.
std::string printable(std::string_view text) {
    std::string result(text);
    std::ranges::replace_if(
        result, [](unsigned char c) { return c < 0x20 || c == 0x7F; }, ' ');
    return result;
}

/// Without its middle, if a long name or path has swollen it.
std::string abridged(std::string_view text) {
    if (text.size() <= longest_sentence) return printable(text);
    std::size_t head = longest_sentence / 4;
    std::size_t tail = text.size() - head;
    while (head > 0 && continues_character(text[head])) --head;
    while (tail < text.size() && continues_character(text[tail])) ++tail;
    return printable(text.substr(0, head)) + "..." + printable(text.substr(tail));
}

/// The part of `line` around `column`, and beneath it a caret `length` bytes long.
std::string excerpt(std::string_view line, std::size_t column, std::size_t length) {
    std::size_t first = column - std::min(column, context_bytes);
    std::size_t last = std::min(line.size(), column + context_bytes);
    while (first < column && continues_character(line[first])) ++first;
    while (last < line.size() && last > column && continues_character(line[last])) --last;

    const std::string before =
        (first > 0 ? "..." : "") + printable(line.substr(first, column - first));
    const std::string_view after = line.substr(column, last - column);
    const std::size_t marked = std::max<std::size_t>(count_characters(after.substr(0, length)), 1);
    return fmt::format("{}{}{}\n{}^{}\n", before, printable(after), last < line.size() ? "..." : "",
                       std::string(count_characters(before), ' '), std::string(marked - 1, '~'));
}

}  // namespace

std::string Diagnostic::to_string() const {
    const std::string advice = hint.empty() ? "" : fmt::format("hint: {}\n", abridged(hint));
    if (!where.source) return fmt::format("texkiln: error: {}\n{}", abridged(message), advice);

    const std::string_view text = where.source->text;
    const std::string_view before = text.substr(0, where.begin);
    const std::size_t line_begin = before.rfind('\n') + 1;
    const std::size_t column = before.size() - line_begin;
    const std::size_t line_end = text.find_first_of("\r\n", before.size());
    const std::string_view line = text.substr(line_begin, line_end - line_begin);
    const std::string heading = where.source->is_argument
                                    ? fmt::format("texkiln: error: {}", where.source->name)
                                    : fmt::format("{}:{}:{}: error", abridged(where.source->name),
                                                  std::ranges::count(before, '\n') + 1,
                                                  count_characters(line.substr(0, column)) + 1);
    return fmt::format("{}: {}\n{}{}", heading, abridged(message),
                       line.empty() ? "" : excerpt(line, column, where.end - where.begin), advice);
}

Error::Error(std::string message, std::string hint)
    : Error(Span{}, std::move(message), std::move(hint)) {}

Error::Error(Span where, std::string message, std::string hint)
    : diagnostics_{{std::move(where), std::move(message), std::move(hint)}} {}

Error::Error(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {}

void ErrorList::add(const Error& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) {
        const bool known = std::ranges::any_of(diagnostics_, [&](const Diagnostic& other) {
            return other.where.begin == diagnostic.where.begin &&
                   other.message == diagnostic.message;
        });
        if (!known) diagnostics_.push_back(diagnostic);
        // Nobody reads more, and finding them all can take minutes.
        if (diagnostics_.size() == most_diagnostics) throw_if_any();
    }
}

void ErrorList::throw_if_any() {
    if (diagnostics_.empty()) return;
    std::ranges::stable_sort(diagnostics_, {}, [](const Diagnostic& d) { return d.where.begin; });
    throw Error(std::move(diagnostics_));
}

}  // namespace texkiln
