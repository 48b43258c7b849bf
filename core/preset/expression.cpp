#include "core/preset/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/base/text.h"
#include "core/preset/tokens.h"

namespace texkiln::preset {
namespace {

using Kind = Expression::Kind;

/// How tightly a binary operator binds, as in GLSL; 0 for any other token.
int precedence(const Token& token) {
    constexpr std::array<std::pair<std::string_view, int>, 12> table = {{
        {"||", 1},
        {"&&", 2},
        {"==", 3},
        {"!=", 3},
        {"<", 4},
        {"<=", 4},
        {">", 4},
        {">=", 4},
        {"+", 5},
        {"-", 5},
        {"*", 6},
        {"/", 6},
    }};
    for (const auto& [symbol, level] : table) {
        if (token.text == symbol) return level;
    }
    return 0;
}

Expression number(double value, const Span& where) {
    if (std::abs(value) > std::numeric_limits<float>::max()) {
        throw Error(where, "the number is too large for a float");
    }
    return {.span = where, .number = value};
}

Expression parse_number(const Token& token) {
    std::string_view digits = token.text;
    if (digits.ends_with('f') || digits.ends_with('F')) digits.remove_suffix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    if (error != std::errc() || end != digits.end()) {
        throw Error(token.span, fmt::format("{} is not a number", in_quotes(token.text)),
                    "a product needs its '*', and a colour its '#'");
    }
    return number(value, token.span);
}

Expression parse_color(const Token& token) {
    const std::string_view digits = token.text.substr(1);
    const std::size_t width = digits.size() <= 4 ? 1 : 2;
    const bool whole_channels = digits.size() == 3 * width || digits.size() == 4 * width;
    if (!whole_channels || digits.find_first_not_of("0123456789abcdefABCDEF") != digits.npos) {
        throw Error(token.span, fmt::format("{} is not a colour", in_quotes(token.text)),
                    "write #rgb, #rgba, #rrggbb or #rrggbbaa");
    }
    Expression color = {.kind = Kind::color, .span = token.span, .name = std::string(token.text)};
    for (std::size_t i = 0; i < digits.size(); i += width) {
        int code = 0;
        std::from_chars(digits.data() + i, digits.data() + i + width, code, 16);
        color.operands.push_back(number(code / (width == 1 ? 15.0 : 255.0), token.span));
    }
    return color;
}

void attach(Expression& parent, Expression operand) {
    parent.depth = std::max(parent.depth, operand.depth + 1);
    if (parent.depth > deepest_expression) {
        throw Error(
            parent.span,
            fmt::format("the expression is more than {} operations deep", deepest_expression),
            "split it into several nodes");
    }
    parent.operands.push_back(std::move(operand));
}

class Parser {
public:
    Parser(std::string_view text, const Span& written) : tokens_(tokenise(text, written)) {}

    Expression whole() { return ended(conditional()); }

    /// One expression, or a vector of several with commas between.
    Expression list(const Span& where) {
        Expression vector = {.kind = Kind::vector, .span = where};
        do attach(vector, conditional());
        while (accept(","));
        return ended(std::move(vector.operands.size() == 1 ? vector.operands[0] : vector));
    }

private:
    const Token& peek() const { return tokens_[next_]; }
    const Token& take() { return tokens_[next_++]; }

    bool accept(std::string_view symbol) {
        if (peek().text != symbol) return false;
        ++next_;
        return true;
    }

    Error expected(std::string_view what) const {
        return {
            peek().span,
            fmt::format("expected {}, but found {}", what,
                        peek().text.empty() ? "the end of the expression" : in_quotes(peek().text)),
            peek().text == "," ? "a decimal takes a point, and a vector is vec2(a, b)" : ""};
    }

    void expect(std::string_view symbol) {
        if (!accept(symbol)) throw expected(in_quotes(symbol));
    }

    Expression ended(Expression expression) const {
        if (peek().kind != Token::Kind::end) throw expected("an operator");
        return expression;
    }

    static Expression named(Kind kind, const Token& token) {
        return {.kind = kind, .span = token.span, .name = std::string(token.text)};
    }

    template <class Parse>
    Expression nested(Parse parse) {
        if (++nesting_ > deepest_parentheses) {
            throw Error(peek().span, fmt::format("the expression is nested more than {} deep",
                                                 deepest_parentheses));
        }
        Expression result = parse();
        --nesting_;
        return result;
    }

    Expression conditional() {
        return nested([&] {
            Expression test = binary(1);
            if (peek().text != "?") return test;
            Expression choice = named(Kind::operation, take());
            attach(choice, std::move(test));
            attach(choice, conditional());
            expect(":");
            attach(choice, conditional());
            return choice;
        });
    }

    Expression binary(int lowest) {
        Expression left = unary();
        for (int level = 0; (level = precedence(peek())) >= lowest;) {
            Expression operation = named(Kind::operation, take());
            attach(operation, std::move(left));
            attach(operation, binary(level + 1));
            left = std::move(operation);
        }
        return left;
    }

    Expression unary() {
        if (accept("+")) return nested([&] { return unary(); });
        if (peek().text != "-" && peek().text != "!") return postfix();
        Expression operation = named(Kind::operation, take());
        Expression operand = nested([&] { return unary(); });
        if (operation.name == "-" && operand.kind == Kind::number) {
            operation.span.end = operand.span.end;
            return number(-operand.number, operation.span);
        }
        attach(operation, std::move(operand));
        return operation;
    }

    Expression postfix() {
        Expression value = primary();
        while (accept(".")) {
            if (peek().kind != Token::Kind::name) throw expected("a name after the dot");
            Expression member = named(Kind::member, take());
            attach(member, std::move(value));
            value = std::move(member);
        }
        return value;
    }

    Expression primary() {
        if (peek().kind == Token::Kind::number) return parse_number(take());
        if (peek().kind == Token::Kind::color) return parse_color(take());
        if (accept("(")) {
            Expression inner = conditional();
            expect(")");
            return inner;
        }
        if (peek().kind != Token::Kind::name) throw expected("a value");
        Expression name = named(Kind::name, take());
        if (!accept("(")) return name;

        name.kind = Kind::call;
        if (accept(")")) return name;
        do attach(name, conditional());
        while (accept(","));
        expect(")");
        return name;
    }

    std::vector<Token> tokens_;
    std::size_t next_ = 0;
    int nesting_ = 0;
};

}  // namespace

Expression parse_expression(const Json& json) {
    if (json.is(Json::Kind::number)) return number(json.number, json.span);
    if (json.is(Json::Kind::text)) {
        return Parser(json.text, {json.span.source, json.span.begin + 1, json.span.end - 1})
            .whole();
    }
    if (!json.is(Json::Kind::array)) throw json.mismatch("a number, an array or an expression");
    Expression vector = {.kind = Kind::vector, .span = json.span};
    for (const Json& item : json.items) attach(vector, parse_expression(item));
    return vector;
}

Expression parse_formula(const Span& text) {
    return Parser(std::string_view(text.source->text).substr(text.begin, text.end - text.begin),
                  text)
        .whole();
}

Expression parse_argument(const Span& text) {
    Span inner = text;
    const std::string_view all = text.source->text;
    if (text.end - text.begin >= 2 && all[text.begin] == '[' && all[text.end - 1] == ']') {
        ++inner.begin;
        --inner.end;
    }
    return Parser(all.substr(inner.begin, inner.end - inner.begin), inner).list(text);
}

}  // namespace texkiln::preset
