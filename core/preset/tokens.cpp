#include "core/preset/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace texkiln::preset {
namespace {

bool is_name_part(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

template <class Test>
std::size_t count_while(std::string_view text, Test test) {
    return std::ranges::find_if_not(text, test) - text.begin();
}

/// Takes trailing letters too, so that "2x" is one bad number rather than two good tokens.
std::size_t number_length(std::string_view text) {
    std::size_t length = 1;
    while (length < text.size()) {
        const char c = text[length];
        const bool after_exponent = text[length - 1] == 'e' || text[length - 1] == 'E';
        if (!is_name_part(c) && c != '.' && !(after_exponent && (c == '+' || c == '-'))) break;
        ++length;
    }
    return length;
}

std::size_t symbol_length(std::string_view text) {
    constexpr std::array<std::string_view, 6> pairs = {"<=", ">=", "==", "!=", "&&", "||"};
    if (std::ranges::find(pairs, text.substr(0, 2)) != pairs.end()) return 2;
    return std::string_view("+-*/<>!?:(),.").find(text[0]) != std::string_view::npos ? 1 : 0;
}

Error stray_character(std::string_view rest, const Span& where) {
    const std::size_t length =
        1 + count_while(rest.substr(1), [](unsigned char c) { return (c & 0xC0U) == 0x80U; });
    const char c = rest[0];
    return {where,
            fmt::format("{} has no meaning in an expression", in_quotes(rest.substr(0, length))),
            c == '^'     ? "write pow(a, b)"
            : c == '%'   ? "write mod(a, b)"
            : c == '='   ? "compare with '=='"
            : c == '['   ? "write a vector as vec2(a, b), and its parts as v.x"
            : length > 1 ? "expressions use ASCII characters only"
                         : ""};
}

}  // namespace

bool is_identifier(std::string_view text) {
    return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_name_part);
}

std::vector<Token> tokenise(std::string_view text, const Span& written) {
    const std::string& source = written.source->text;
    const bool escaped = written.end - written.begin != text.size();
    std::uint32_t position = written.begin;
    const auto take = [&](std::size_t length) {
        const std::uint32_t begin = position;
        for (std::size_t i = 0; i < length; ++i) {
            const bool escape = escaped && source[position] == '\\';
            position += !escape ? 1 : source[position + 1] == 'u' ? 6 : 2;
        }
        text.remove_prefix(length);
        return Span{written.source, begin, position};
    };

    std::vector<Token> tokens;
    const auto add = [&](Token::Kind kind, std::size_t length) {
        const std::string_view spelling = text.substr(0, length);
        tokens.push_back({kind, spelling, take(length)});
    };
    while (true) {
        take(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        if (text.empty()) break;
        if (tokens.size() == most_tokens) {
            throw Error(tokens.back().span,
                        fmt::format("the expression has more than {} names, numbers and signs",
                                    most_tokens),
                        "split it into several nodes");
        }
        if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
            add(Token::Kind::number, number_length(text));
        } else if (text[0] == '#') {
            add(Token::Kind::color, 1 + count_while(text.substr(1), is_name_part));
        } else if (is_name_part(text[0])) {
            add(Token::Kind::name, count_while(text, is_name_part));
        } else if (const std::size_t length = symbol_length(text)) {
            add(Token::Kind::symbol, length);
        } else {
            throw stray_character(text, {written.source, position, position + 1});
        }
    }
    add(Token::Kind::end, 0);
    return tokens;
}

}  // namespace texkiln::preset
