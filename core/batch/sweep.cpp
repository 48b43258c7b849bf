#include "core/batch/sweep.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace texkiln::batch {

using preset::Json;

std::string spelling(const Json& value, char separator) {
    if (value.is(Json::Kind::number)) return fmt::to_string(value.number);
    if (value.is(Json::Kind::text)) {
        if (value.text.find('\0') == std::string::npos) return value.text;
        throw Error(value.span, "a string cannot hold a zero character");
    }
    if (!value.is(Json::Kind::array)) throw value.mismatch("a number, a string or an array");
    std::vector<std::string> parts;
    for (const Json& item : value.items) {
        if (item.is(Json::Kind::array)) throw item.mismatch("a number or a string");
        parts.push_back(spelling(item));
    }
    return fmt::to_string(fmt::join(parts, {&separator, 1}));
}

Sweep::Sweep(const Json& json) {
    for (const Json& list : json.as_object()) lists_.push_back(read_list(list));
}

Sweep::List Sweep::read_list(const Json& json) {
    if (json.is(Json::Kind::array)) {
        if (json.items.empty())
            throw Error(json.span, "the list is empty, so nothing would be made");
        for (const Json& item : json.items) spelling(item);
        return {&json, static_cast<double>(json.items.size())};
    }
    if (!json.is(Json::Kind::object)) throw json.mismatch(R"(an array or {"from": A, "to": B})");
    json.allow_only(std::array<std::string_view, 3>{"from", "to", "step"}, "a range");
    const Json* const from = json.find("from");
    const Json* const to = json.find("to");
    if (from == nullptr || to == nullptr) throw Error(json.span, "a range needs 'from' and 'to'");
    const Json* const given_step = json.find("step");
    const double step = given_step != nullptr ? given_step->as_number() : 1;
    const double steps = (to->as_number() - from->as_number()) / step;
    if (step == 0 || steps < 0) {
        throw Error(json.span, fmt::format("steps of {} never lead from {} to {}", step,
                                           from->number, to->number));
    }
    constexpr double rounding = 1e-9;  // 0.3 / 0.1 is just under 3.
    if (given_step == nullptr && std::abs(steps - std::round(steps)) > rounding) {
        throw Error(json.span,
                    fmt::format("a range from {} to {} needs a 'step'", from->number, to->number));
    }
    return {&json, std::floor(steps + rounding) + 1, from->number, step};
}

double Sweep::size() const {
    double size = 1;
    for (const List& list : lists_) size *= list.size;
    return size;
}

std::vector<SweptValue> Sweep::at(std::size_t index) const {
    std::vector<SweptValue> values;
    auto stride = static_cast<std::size_t>(size());
    for (const List& list : lists_) {
        stride /= static_cast<std::size_t>(list.size);
        const std::size_t i = index / stride;
        index %= stride;
        const Json& json = *list.json;
        if (json.is(Json::Kind::array)) {
            values.push_back({json.key, spelling(json.items[i]), json.items[i].span});
            continue;
        }
        // Without the error that a step such as 0.1 gathers, which would show in a file's name.
        double number = list.from + static_cast<double>(i) * list.step;
        if (std::abs(number) < std::abs(list.step) * 1e-9 && i > 0) number = 0;
        values.push_back({json.key, fmt::format("{:.12g}", number), json.span});
    }
    return values;
}

}  // namespace texkiln::batch
