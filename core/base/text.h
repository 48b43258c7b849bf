// Small helpers for names and messages.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace texkiln {

/// `text` with its ASCII letters in lower case, whatever the locale.
std::string lower_case(std::string_view text);

/// "did you mean 'x'?" for the name nearest to `word`, or nothing if none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> names);

/// As did_you_mean, but lists all of `names` if none is near.
std::string suggest_one_of(std::string_view word, std::span<const std::string_view> names);

/// The `name` of each item.
template <class Items>
std::vector<std::string_view> names_of(const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(std::size(items));
    for (const auto& item : items) names.emplace_back(item.name);
    return names;
}

/// `text` in single quotes, cut short if it would swamp a message.
std::string in_quotes(std::string_view text);

}  // namespace texkiln
