#include "core/base/argument.h"

#include <fmt/format.h>

#include <charconv>

namespace texkiln {

Argument::Argument(std::string option, std::string value)
    : text(std::move(value)),
      where{std::make_shared<const Source>(Source{std::move(option), text, /*is_argument=*/true}),
            0, static_cast<std::uint32_t>(text.size())} {}

std::vector<double> Argument::numbers(std::string_view separators, std::size_t fewest,
                                      std::size_t most, std::string_view form) const {
    const auto malformed = [&] { return Error(where, fmt::format("expected {}", form)); };
    std::vector<double> result;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
        std::string_view part = std::string_view(text).substr(begin, end - begin);
        while (part.starts_with(' ')) part.remove_prefix(1);
        while (part.ends_with(' ')) part.remove_suffix(1);
        const auto [stop, error] = std::from_chars(part.begin(), part.end(), result.emplace_back());
        if (error != std::errc() || stop != part.end()) throw malformed();
        begin = end + 1;
    }
    if (result.size() < fewest || result.size() > most) throw malformed();
    return result;
}

}  // namespace texkiln
