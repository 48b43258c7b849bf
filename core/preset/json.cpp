#include "core/preset/json.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace texkiln::preset {

Error Json::mismatch(std::string_view wanted) const {
    constexpr std::array kinds = {"null",     "true or false", "a number",
                                  "a string", "an array",      "an object"};
    return {span, fmt::format("{} must be {}, not {}", key.empty() ? "this" : in_quotes(key),
                              wanted, kinds[static_cast<int>(kind)])};
}

bool Json::as_flag() const {
    if (!is(Kind::flag)) throw mismatch("true or false");
    return number != 0;
}

double Json::as_number() const {
    if (!is(Kind::number)) throw mismatch("a number");
    return number;
}

const std::string& Json::as_text() const {
    if (!is(Kind::text)) throw mismatch("a string");
    return text;
}

const std::vector<Json>& Json::as_array() const {
    if (!is(Kind::array)) throw mismatch("an array");
    return items;
}

const std::vector<Json>& Json::as_object() const {
    if (!is(Kind::object)) throw mismatch("an object");
    return items;
}

const Json* Json::find(std::string_view name) const {
    const auto found = std::ranges::find(as_object(), name, &Json::key);
    return found == items.end() ? nullptr : &*found;
}

void Json::allow_only(std::span<const std::string_view> names, std::string_view owner,
                      std::string_view noun) const {
    ErrorList errors;
    for (const Json& member : as_object()) {
        if (std::ranges::find(names, member.key) != names.end()) continue;
        errors.add({member.key_span,
                    fmt::format("{} has no {} {}", owner, noun, in_quotes(member.key)),
                    suggest_one_of(member.key, names)});
    }
    errors.throw_if_any();
}

}  // namespace texkiln::preset
