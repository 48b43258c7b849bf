// JSON values that remember where they stood.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"

namespace texkiln::preset {

/// The accessors throw an Error that points at the value if it is not what they ask for.
struct Json {
    enum class Kind { null, flag, number, text, array, object };

    Kind kind = Kind::null;
    Span span;
    double number = 0;  ///< 1 or 0 for a flag.
    std::string text;
    std::vector<Json> items;  ///< An array's elements or an object's members, in order.
    std::string key;          ///< Its name in the enclosing object, if any.
    Span key_span;

    bool is(Kind other) const { return kind == other; }

    bool as_flag() const;
    double as_number() const;
    const std::string& as_text() const;
    const std::vector<Json>& as_array() const;
    const std::vector<Json>& as_object() const;

    /// The member of this name, or null.
    const Json* find(std::string_view name) const;

    /// Refuses members with other names. `owner` and `noun` word it: "an output has no key 'x'".
    void allow_only(std::span<const std::string_view> names, std::string_view owner,
                    std::string_view noun = "key") const;

    /// "'size' must be `wanted`, not a string".
    Error mismatch(std::string_view wanted) const;
};

constexpr int deepest_json = 64;

/// Comments are accepted, and repeated keys are errors.
Json parse_json(const std::shared_ptr<const Source>& source);

}  // namespace texkiln::preset
