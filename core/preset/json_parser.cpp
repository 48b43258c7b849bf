// nlohmann/json does the parsing. Its events carry no positions, so we watch how far it has read.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_set>

#include "core/base/text.h"
#include "core/preset/json.h"
#include "core/preset/tokens.h"

namespace texkiln::preset {
namespace {

/// An iterator over the text that keeps its position where the event handler can see it.
struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    std::string_view text;
    std::size_t* position;

    const char& operator*() const { return text[*position]; }
    Cursor& operator++() {
        ++*position;
        return *this;
    }
    bool operator==(const Cursor& other) const { return *position == *other.position; }
};

std::size_t find_curly_quote(std::string_view text) {
    return std::min(
        {text.find("\u201C"), text.find("\u201D"), text.find("\u201E"), text.find("\u2018")});
}

/// Names the slips that people make by hand, given the text on each side of the bad token's start.
std::string likely_cause(std::string_view before, std::string_view rest, bool after_comma) {
    if (find_curly_quote(rest) == 0) {
        return "a curly quote; JSON needs straight double quotes (\")";
    }
    if (rest.starts_with("\u00A0")) return "a no-break space; use an ordinary one";
    if (rest.starts_with('\'')) return "a single quote; JSON needs double quotes (\")";
    if (after_comma && (rest.starts_with('}') || rest.starts_with(']'))) {
        return "a trailing comma before this bracket; remove it";
    }
    if (before.size() > 1 && before.ends_with(',') && is_digit(before[before.size() - 2]) &&
        !rest.empty() && is_digit(rest[0])) {
        return "a decimal comma; write a point, as in 0.5";
    }
    if (rest.size() > 1 && rest[0] == '.' && is_digit(rest[1])) {
        return "a number needs a digit before its point, as in 0.5";
    }
    if (rest.starts_with("```")) return "a Markdown fence; keep only what lies between the fences";
    if (rest.starts_with('#')) return "a colour needs double quotes, and a comment starts with //";
    return {};
}

/// The library's explanation, without its code, its position and its echo of the input.
std::string explanation(std::string text) {
    if (const auto dash = text.find(" - "); dash != std::string::npos) text.erase(0, dash + 3);
    if (const auto echo = text.find("; last read"); echo != std::string::npos) {
        text.erase(echo, text.rfind("; expected") - echo);
    }
    return text;
}

class Handler final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit Handler(std::shared_ptr<const Source> source)
        : source_(std::move(source)), text_(source_->text) {}

    Json parse() {
        std::size_t end = text_.size();
        nlohmann::json::sax_parse(Cursor{text_, &read_}, Cursor{text_, &end}, this,
                                  nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
        errors_.throw_if_any();
        return std::move(root_);
    }

    bool null() override { return add({.kind = Json::Kind::null, .span = token()}); }
    bool boolean(bool value) override {
        return add({.kind = Json::Kind::flag, .span = token(), .number = value ? 1.0 : 0.0});
    }
    bool number_integer(std::int64_t value) override { return number(static_cast<double>(value)); }
    bool number_unsigned(std::uint64_t value) override {
        return number(static_cast<double>(value));
    }
    bool number_float(double value, const std::string& /*text*/) override { return number(value); }
    bool string(std::string& value) override {
        return add({.kind = Json::Kind::text, .span = token(), .text = std::move(value)});
    }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::Kind::object); }
    bool start_array(std::size_t /*size*/) override { return open(Json::Kind::array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(std::string& name) override {
        Open& object = open_.back();
        object.key_span = token();
        if (!object.keys.insert(name).second) {
            errors_.add({object.key_span, fmt::format("the key {} is repeated", in_quotes(name))});
        }
        object.key = std::move(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::size_t begin = next_token();
        const bool after_comma = text_.substr(done_, begin - done_).find(',') != text_.npos;
        std::string cause = likely_cause(text_.substr(0, begin), text_.substr(begin), after_comma);
        if (error.id == number_overflow) cause = "the number is too large";
        // One that was meant to close a string lets that run on, and the fault shows further along.
        const std::size_t line = text_.substr(0, begin).rfind('\n') + 1;
        const bool suspect =
            cause.empty() && find_curly_quote(text_.substr(line, read_ - line)) != text_.npos;
        if (cause.empty()) cause = explanation(error.what());
        throw Error(span(begin, begin + 1), fmt::format("invalid JSON: {}", cause),
                    suspect
                        ? "this line has a curly quote, and only a straight one (\") ends a string"
                        : "");
    }

private:
    static constexpr int number_overflow = 406;
    static constexpr int most_values = 1000000;  ///< Each takes far more memory than its text.

    struct Open {
        Json value;
        std::unordered_set<std::string> keys;
        std::string key;
        Span key_span;
    };

    Span span(std::size_t begin, std::size_t end) const {
        return {source_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
    }

    /// Where the next value, key or bracket starts.
    std::size_t next_token() const {
        std::size_t at = done_;
        while ((at = text_.find_first_not_of(" \t\r\n,:", at)) < read_) {
            const std::string_view opening = text_.substr(at, 2);
            if (opening != "//" && opening != "/*") break;
            const std::size_t end =
                opening == "//" ? text_.find_first_of("\r\n", at) : text_.find("*/", at + 2);
            if (end == text_.npos) break;
            at = opening == "//" ? end : end + 2;
        }
        return std::min(at, read_);
    }

    /// The token that was just read.
    Span token() {
        const std::size_t begin = next_token();
        done_ = read_;
        return span(begin, done_);
    }

    bool number(double value) {
        Span where = token();
        // The parser reads one character more to see that a number has ended.
        if (!is_digit(text_[done_ - 1])) done_ = --where.end;
        return add({.kind = Json::Kind::number, .span = where, .number = value});
    }

    bool open(Json::Kind kind) {
        open_.push_back({.value = {.kind = kind, .span = token()}});
        if (open_.size() > deepest_json) {
            throw Error(open_.back().value.span,
                        fmt::format("brackets are nested more than {} deep", deepest_json));
        }
        return true;
    }

    bool close() {
        Json value = std::move(open_.back().value);
        open_.pop_back();
        value.span.end = token().end;
        return add(std::move(value));
    }

    bool add(Json value) {
        if (++values_ > most_values) {
            throw Error(value.span, fmt::format("the file holds more than {} values", most_values));
        }
        if (open_.empty()) {
            root_ = std::move(value);
            return true;
        }
        value.key = std::move(open_.back().key);
        value.key_span = std::move(open_.back().key_span);
        open_.back().value.items.push_back(std::move(value));
        return true;
    }

    std::shared_ptr<const Source> source_;
    std::string_view text_;
    std::size_t read_ = 0;  ///< Bytes that the parser has taken.
    std::size_t done_ = 0;  ///< The end of the last token that it reported.
    std::vector<Open> open_;
    int values_ = 0;
    Json root_;
    ErrorList errors_;
};

}  // namespace

Json parse_json(const std::shared_ptr<const Source>& source) {
    const std::string& text = source->text;
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        throw Error(fmt::format("{} is empty", in_quotes(source->name)));
    }
    // The parser would take a zero byte for the end.
    if (text.find('\0') != std::string::npos) {
        throw Error(fmt::format("{} is UTF-16 or binary, not UTF-8 text", in_quotes(source->name)),
                    "save it as UTF-8");
    }
    return Handler(source).parse();
}

}  // namespace texkiln::preset
