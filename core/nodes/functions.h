// The functions and operators of expressions.
#pragma once

#include <span>
#include <string_view>

#include "core/nodes/context.h"

namespace texkiln::nodes {

using Arguments = std::span<const Value>;

/// `call` throws an Error, which points nowhere, if the arguments have the wrong types.
struct Function {
    std::string_view name;
    int fewest;  ///< Arguments.
    int most;
    std::function<Value(Context&, Arguments)> call;
};

std::span<const Function> functions();

/// A unary, binary or conditional operator, by its symbol.
Value operate(std::string_view symbol, Arguments operands);

/// `value.letters`, from one of the sets xyzw, rgba and stpq.
Value swizzle(const Value& value, std::string_view letters);

/// The parts of all `arguments` as one vector. With `size` given, one float fills it and one longer
/// vector is cut to it.
Value concatenate(Arguments arguments, std::optional<int> size = {});

}  // namespace texkiln::nodes
