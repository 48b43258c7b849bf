// Splits the text of an expression into tokens.
#pragma once

#include <string_view>
#include <vector>

#include "core/base/error.h"

namespace texkiln::preset {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// Whether `text` can name a param, a node or an output.
bool is_identifier(std::string_view text);

constexpr std::size_t most_tokens = 100000;

struct Token {
    enum class Kind { number, color, name, symbol, end };

    Kind kind;
    std::string_view text;
    Span span;
};

/// The tokens of `text`, the last being `end`. `written` is where the text stands in its source,
/// with JSON escapes if it is longer there.
std::vector<Token> tokenise(std::string_view text, const Span& written);

}  // namespace texkiln::preset
