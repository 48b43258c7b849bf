#include "core/batch/order.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace texkiln::batch {
namespace {

namespace fs = std::filesystem;
using preset::Json;

std::string key_of(const Option& option) {
    return option.is_positional() ? lower_case(option.names) : option.long_name().substr(2);
}

void check_keys(const Json& entry, const Options& options) {
    for (const char* const name : {"json", "dry-run", "force", "shard", "out-dir"}) {
        if (const Json* const member = entry.find(name)) {
            throw Error(member->key_span, fmt::format("'{}' applies to the whole batch", name),
                        fmt::format("give --{} on the command line", name));
        }
    }
    std::vector<std::string> keys = {"sweep"};
    std::ranges::transform(options, std::back_inserter(keys), key_of);
    entry.allow_only(std::vector<std::string_view>(keys.begin(), keys.end()), "a job", "option");
}

/// The values that an option was given.
struct Given {
    using Texts = std::vector<std::string>;

    Texts operator()(const bool* flag) const { return *flag ? Texts{""} : Texts{}; }
    Texts operator()(const std::optional<Argument>* value) const {
        return *value ? Texts{(*value)->text} : Texts{};
    }
    Texts operator()(const std::vector<Argument>* values) const {
        Texts texts;
        for (const Argument& value : *values) texts.push_back(value.text);
        // Order matters only among the values for one name.
        std::ranges::stable_sort(
            texts, {}, [](std::string_view text) { return text.substr(0, text.find('=')); });
        return texts;
    }
    /// A preset's file counts by what is in it.
    Texts operator()(const void* /*positional*/) const { return {}; }
};

Digest digest_of_values(const Options& options) {
    Digest digest = 0;
    for (const Option& option : options) {
        const std::string key = key_of(option);
        if (key == "threads" || key == "simd" || key == "depfile") continue;
        for (const std::string& text : std::visit(Given{}, option.target)) {
            digest = digest_of(text, digest_of(key, digest));
        }
    }
    return digest;
}

}  // namespace

/// Gives one member of a job to the option of its name.
struct Order::Reader {
    Order& order;
    const Option& option;
    const Json& json;

    Argument argument(const Json& value) const {
        const bool is_size = option.form.find('x') != std::string::npos;
        return order.argument(spelling(value, is_size ? 'x' : ','), value.span);
    }

    void operator()(bool* flag) const { *flag = json.as_flag(); }
    void operator()(std::optional<Argument>* value) const { *value = argument(json); }
    void operator()(std::string* text) const {
        if (!json.is(Json::Kind::text)) throw json.mismatch("a string");
        *text = spelling(json);
    }
    void operator()(std::vector<std::string>* texts) const { (*this)(&texts->emplace_back()); }

    void operator()(std::vector<Argument>* values) const {
        if (json.is(Json::Kind::array)) {
            for (const Json& item : json.items) values->push_back(argument(item));
        } else if (json.is(Json::Kind::object) && option.form == "NAME=VALUE") {
            for (const Json& member : json.items) {
                const Span whole = {member.span.source, member.key_span.begin, member.span.end};
                values->push_back(order.argument(member.key + "=" + spelling(member), whole));
            }
        } else {
            values->push_back(argument(json));
        }
    }
};

Order::Order(const Json& entry, const std::vector<SweptValue>& swept, const Common& common)
    : Settings{.machine = common.machine} {
    const Options options = common.options(*this);
    check_keys(entry, options);
    for (const Option& option : options) {
        if (const Json* const member = entry.find(key_of(option))) {
            std::visit(Reader{*this, option, *member}, option.target);
        } else if (option.required) {
            throw Error(entry.span, fmt::format("a job needs a '{}'", key_of(option)));
        }
    }
    for (const SweptValue& value : swept) {
        if (value.name == "seed") {
            request.overrides.seed = argument(value.text, value.where);
        } else {
            request.overrides.params.push_back(
                argument(value.name + "=" + value.text, value.where));
        }
    }
    digest_ = digest_of_values(options);
    place_paths(entry, common);
}

Argument Order::argument(std::string text, const Span& origin) {
    Argument result("", std::move(text));
    // With the manifest's name, a path in a text param starts from the manifest's folder.
    result.where.source = std::make_shared<const Source>(Source{origin.source->name, result.text});
    origins_.emplace_back(result.where.source, origin);
    return result;
}

void Order::place_paths(const Json& entry, const Common& common) {
    if (request.preset == "-") {
        throw Error(entry.find("preset")->span, "a job cannot read standard input");
    }
    if (std::ranges::count(preset::built_in_presets(), request.preset, &preset::BuiltIn::name) ==
        0) {
        request.preset = common.input_folder / request.preset;
    } else {
        digest_ = digest_of(request.preset, digest_);
    }
    if (depfile && !depfile->text.empty()) depfile->text = common.output_folder / depfile->text;

    const fs::path& base = common.output_folder;
    const fs::path pattern = bake::PathPattern::literally(base.native());
    if (!request.out) {
        folder_ = base;
        if (!base.empty()) request.out = argument(pattern / "", entry.span);
        return;
    }
    std::string& out = request.out->text;
    if (out.empty() || out == "-") return;  // Both are refused later.
    std::error_code ignored;
    if (fs::is_directory(base / out, ignored)) out = fs::path(out) / "";
    folder_ = base / fs::path(out.substr(0, out.find('{'))).parent_path();
    out = pattern / out;
}

std::optional<std::vector<Diagnostic>> Order::relocated(const Error& error) const {
    std::vector<Diagnostic> diagnostics = error.diagnostics();
    bool any = false;
    for (Diagnostic& diagnostic : diagnostics) {
        for (const auto& [source, origin] : origins_) {
            if (diagnostic.where.source != source) continue;
            diagnostic.where = origin;
            any = true;
        }
    }
    return any ? std::optional(diagnostics) : std::nullopt;
}

}  // namespace texkiln::batch
