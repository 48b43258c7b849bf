#include "core/gpu/listing.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace texkiln::gpu {
namespace {

constexpr std::size_t longest_inlined = 60;

thread_local Listing* newest = nullptr;

/// Whether `text` is one bracketed whole, such as "(a + (b))" and unlike "(a) + (b)".
bool is_bracketed(std::string_view text) {
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
        if (depth == 0) return i > 0 && i + 1 == text.size();
    }
    return false;
}

std::string_view bare(std::string_view text) {
    return is_bracketed(text) ? text.substr(1, text.size() - 2) : text;
}

std::string expand(std::string_view pattern, const std::vector<Term>& operands,
                   const std::vector<std::string>& spellings) {
    std::string text;
    std::size_t next = 0;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i] != '$') {
            text += pattern[i];
            continue;
        }
        const std::string_view before = pattern.substr(0, i);
        const bool stands_alone =
            (before.ends_with('(') || before.ends_with(", ") || before.ends_with(" = ")) &&
            pattern.find_first_of(",);", i) == i + 1;
        const std::string& operand = spellings[operands[next++]];
        text += stands_alone ? bare(operand) : operand;
    }
    return text;
}

}  // namespace

std::string_view name_of(Scalar type) {
    constexpr std::array names = {"float", "uint", "bool"};
    return names[static_cast<int>(type)];
}

Listing& Listing::current() {
    return *newest;
}

Listing::Listing(const Dialect& dialect) : dialect_(dialect), outer_(std::exchange(newest, this)) {}

Listing::~Listing() {
    newest = outer_;
}

Term Listing::add(Kind kind, Scalar type, std::string pattern, std::vector<Term> operands) {
    entries_.push_back({kind, type, std::move(pattern), std::move(operands), open_blocks_.back()});
    return static_cast<Term>(entries_.size() - 1);
}

Term Listing::atom(Scalar type, std::string text) {
    return add(Kind::atom, type, std::move(text), {});
}

Term Listing::define(Scalar type, std::string pattern, std::vector<Term> operands) {
    return add(Kind::value, type, std::move(pattern), std::move(operands));
}

Term Listing::keep(Term value) {
    if (entries_[value].kind == Kind::value) entries_[value].kind = Kind::stored;
    return value;
}

Term Listing::declare(Scalar type, Term initial) {
    return add(Kind::stored, type, "$", {initial});
}

Term Listing::read(Term variable) {
    return add(Kind::stored, entries_[variable].type, "$", {variable});
}

void Listing::statement(std::string pattern, std::vector<Term> operands) {
    if (pattern == "}") open_blocks_.pop_back();
    const bool opens = pattern.ends_with('{');
    const Term term = add(Kind::statement, Scalar::mask, std::move(pattern), std::move(operands));
    if (opens) open_blocks_.push_back(term + 1);
}

std::string Listing::fresh_name() {
    return fmt::format("i{}", names_++);
}

std::string Listing::print() const {
    // A use from another block counts twice, so that no value moves into a loop.
    std::vector<int> uses(entries_.size());
    for (std::size_t i = entries_.size(); i-- > 0;) {
        const Entry& entry = entries_[i];
        if (uses[i] == 0 && entry.kind != Kind::statement) continue;
        for (const Term operand : entry.operands) {
            uses[operand] += entries_[operand].block == entry.block ? 1 : 2;
        }
    }

    std::vector<std::string> spellings(entries_.size());
    std::string out;
    int depth = 1;
    int names = 0;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        if (uses[i] == 0 && entry.kind != Kind::statement) continue;
        std::string text = expand(entry.pattern, entry.operands, spellings);
        if (entry.kind == Kind::statement) {
            depth -= text == "}" ? 1 : 0;
            out += fmt::format("{:{}}{}\n", "", 4 * depth, text);
            depth += text.ends_with('{') ? 1 : 0;
        } else if (entry.kind == Kind::atom ||
                   (entry.kind == Kind::value && uses[i] == 1 && text.size() < longest_inlined)) {
            spellings[i] = std::move(text);
        } else {
            spellings[i] = fmt::format("v{}", names++);
            out += fmt::format("{:{}}{}{} {} = {};\n", "", 4 * depth,
                               entry.type == Scalar::real ? dialect_.precise : "",
                               name_of(entry.type), spellings[i], bare(text));
        }
    }
    return out;
}

}  // namespace texkiln::gpu
