#include "core/bake/paths.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/base/text.h"
#include "core/image/output_file.h"

namespace texkiln::bake {
namespace {

constexpr std::array<std::string_view, 3> slot_names = {"output", "frame", "slice"};

int digits_for(int count) {
    return std::max(4, static_cast<int>(fmt::formatted_size("{}", count - 1)));
}

/// The shortest decimal that means the same float, without an exponent.
std::string decimal(double number) {
    std::array<char, 64> text;
    const auto end =
        number == std::floor(number)
            ? std::to_chars(text.begin(), text.end(), number + 0, std::chars_format::fixed)
            : std::to_chars(text.begin(), text.end(), static_cast<float>(number),
                            std::chars_format::fixed);
    return {text.begin(), end.ptr};
}

std::string spelling(const compile::Param& param) {
    if (param.text) {
        const std::string& text = *param.text;
        const bool is_name = text.find_first_of(std::string("/\\\0", 3)) == std::string::npos &&
                             text.find_first_not_of('.') != std::string::npos;
        if (is_name) return text;
        throw Error(fmt::format("the param '{}' is {}, which cannot be part of a file's name",
                                param.name, in_quotes(text)),
                    "put a param without '/' in the path, or give this job a name of its own");
    }
    std::vector<std::string> parts;
    if (!param.value.is_color()) {
        for (const nodes::Scalar& part : param.value.parts())
            parts.push_back(decimal(*part.exact()));
        return fmt::to_string(fmt::join(parts, "_"));
    }
    const nodes::Value encoded = to_srgb(param.value);
    for (const nodes::Scalar& part : encoded.parts()) {
        parts.push_back(fmt::format("{:02x}", std::lround(*saturate(part).known() * 255)));
    }
    return fmt::to_string(fmt::join(parts, ""));
}

std::string fixed_value(std::string_view name, const compile::Graph& graph) {
    if (name == "seed") return fmt::to_string(graph.canvas.seed);
    if (const compile::Param* const param = graph.param(name)) return spelling(*param);
    std::vector<std::string_view> names = names_of(graph.params);
    names.insert(names.begin(), {"output", "frame", "slice", "seed"});
    throw Error(fmt::format("there is nothing called {} to put in the path", in_quotes(name)),
                suggest_one_of(name, names));
}

}  // namespace

void protect_inputs(const Paths& inputs, const std::filesystem::path& output, const Span& where) {
    std::error_code ignored;
    // Its missing folders will be made, so "new/../a.png" is "a.png".
    const std::filesystem::path file = std::filesystem::weakly_canonical(output, ignored);
    if (!std::filesystem::exists(file, ignored)) return;
    for (const std::filesystem::path& input : inputs) {
        if (!std::filesystem::equivalent(file, input, ignored)) continue;
        throw Error(where, "the output would replace the input " + in_quotes(input.string()));
    }
}

std::string PathPattern::literally(std::string_view text) {
    std::string pattern;
    for (const char c : text) pattern.append(c == '{' ? 2 : 1, c);
    return pattern;
}

PathPattern::PathPattern(const Argument& pattern, const compile::Graph& graph)
    : frame_digits_(digits_for(graph.canvas.frames)),
      slice_digits_(digits_for(graph.canvas.size[2])) {
    for (std::string_view rest = pattern.text; !rest.empty();) {
        const std::size_t open = rest.find('{');
        if (rest.substr(open == rest.npos ? 0 : open).starts_with("{{")) {
            pieces_.back().text += rest.substr(0, open + 1);
            rest.remove_prefix(open + 2);
            continue;
        }
        pieces_.back().text += rest.substr(0, open);
        if (open == rest.npos) break;

        const std::size_t close = rest.find('}', open);
        if (close == rest.npos) {
            throw Error(pattern.where, "a '{' is never closed", "write '{{' for a brace in a name");
        }
        const std::string_view name = rest.substr(open + 1, close - open - 1);
        if (const auto* slot = std::ranges::find(slot_names, name); slot != slot_names.end()) {
            pieces_.push_back({static_cast<Slot>(slot - slot_names.begin())});
        } else {
            pieces_.back().text += located(pattern.where, [&] { return fixed_value(name, graph); });
        }
        rest.remove_prefix(close + 1);
    }
}

bool PathPattern::has(Slot slot) const {
    return std::ranges::any_of(pieces_, [&](const Piece& piece) { return piece.slot == slot; });
}

bool PathPattern::is_standard_output() const {
    return pieces_.size() == 1 && image::descriptor_named(pieces_[0].text) == STDOUT_FILENO;
}

bool PathPattern::is_stream() const {
    std::error_code ignored;
    const std::string& text = pieces_[0].text;
    return pieces_.size() == 1 &&
           (image::descriptor_named(text) || std::filesystem::is_other(text, ignored));
}

std::string PathPattern::extension() const {
    const std::string& last = pieces_.back().text;
    const std::size_t mark = last.find_last_of("./");
    return mark == std::string::npos || last[mark] == '/' ? "" : last.substr(mark + 1);
}

void PathPattern::require(Slot slot) {
    if (has(slot)) return;
    const std::string ending = extension().empty() ? "" : "." + extension();
    std::string& last = pieces_.back().text;
    last.replace(last.size() - ending.size(), ending.size(), "_");
    pieces_.push_back({slot, ending});
}

std::filesystem::path PathPattern::path(std::string_view output, int frame, int slice) const {
    std::string result;
    for (const Piece& piece : pieces_) {
        if (piece.slot == Slot::output) result += output;
        if (piece.slot == Slot::frame) result += fmt::format("{:0{}}", frame, frame_digits_);
        if (piece.slot == Slot::slice) result += fmt::format("{:0{}}", slice, slice_digits_);
        result += piece.text;
    }
    return result;
}

}  // namespace texkiln::bake
