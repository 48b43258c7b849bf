// The syntax of expressions.
#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/preset/json.h"

namespace texkiln::preset {

struct Expression {
    enum class Kind {
        number,
        color,   ///< A hex literal. Its operands are three or four sRGB numbers in [0, 1].
        vector,  ///< A JSON array.
        name,
        call,       ///< Of a function, or of a node at another position.
        operation,  ///< The name is the operator's symbol: "+", "!", "?".
        member,     ///< The name is what follows the dot.
    };

    Kind kind = Kind::number;
    Span span;  ///< For a call, a member or an operation, that of the name or the symbol.
    double number = 0;
    std::string name;
    std::vector<Expression> operands;
    int depth = 1;
};

constexpr int deepest_parentheses = 200;
constexpr int deepest_expression = 1000;

/// A JSON number, an array of expressions, or a string that holds an expression.
Expression parse_expression(const Json& json);

/// Plain text from the command line.
Expression parse_formula(const Span& text);

/// Likewise, but "1,2" and "[1,2]" are vectors too.
Expression parse_argument(const Span& text);

}  // namespace texkiln::preset
