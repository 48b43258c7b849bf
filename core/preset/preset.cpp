#include "core/preset/preset.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/preset/tokens.h"

namespace texkiln::preset {
namespace {

using Names = std::initializer_list<std::string_view>;

Text text_in(const Json& json) {
    return {json.as_text(), json.span};
}

double number_in(const Json& json, const Range& range, std::string_view name) {
    range.check(json.as_number(), name, json.span);
    return json.number;
}

/// One number, or an array of two or three.
std::vector<double> per_axis(const Json& json, const Range& range) {
    if (json.is(Json::Kind::number)) return {number_in(json, range, json.key)};
    if (!json.is(Json::Kind::array)) throw json.mismatch("a number or an array of numbers");
    if (json.items.size() != 2 && json.items.size() != 3) {
        throw Error(json.span,
                    fmt::format("'{}' takes 2 or 3 numbers, not {}", json.key, json.items.size()));
    }
    std::vector<double> numbers;
    for (const Json& item : json.items) numbers.push_back(number_in(item, range, json.key));
    return numbers;
}

void read_size(const Json& json, Preset& preset) {
    if (json.is(Json::Kind::text) && is_identifier(json.text)) {
        preset.sized_like = text_in(json);
        return;
    }
    Canvas& canvas = preset.canvas;
    std::vector<double> size = per_axis(json, size_range);
    if (size.size() == 1) size.push_back(size[0]);
    canvas.dimensions = static_cast<int>(size.size());
    std::ranges::copy(size, canvas.size.begin());
}

void read_origin(const Json& json, Canvas& canvas) {
    const std::vector<double> origin = per_axis(json, origin_range);
    if (origin.size() == 1) canvas.origin.fill(origin[0]);
    std::ranges::copy(origin, canvas.origin.begin());
}

bool read_corners(const Json& json) {
    const std::string grid = lower_case(json.as_text());
    if (grid == "centres" || grid == "corners") return grid == "corners";
    throw Error(json.span, fmt::format("there is no grid {}", in_quotes(json.text)),
                suggest_one_of(grid, Names{"centres", "corners"}));
}

void check_version(const Json& json) {
    if (json.as_number() == format_version) return;
    throw Error(json.span,
                fmt::format("this texkiln reads presets of version {}, not {}", format_version,
                            json.number),
                json.number > format_version ? "the preset needs a newer texkiln" : "");
}

void check_name(const Json& member) {
    if (member.key.size() > longest_name) {
        throw Error(member.key_span, fmt::format("a name may have {} characters", longest_name));
    }
    if (is_identifier(member.key)) return;
    throw Error(member.key_span, fmt::format("{} is not a valid name", in_quotes(member.key)),
                "use ASCII letters, digits and '_', and do not start with a digit");
}

void read_param_details(const Json& json, Param& param) {
    const Json* const text = json.find("text");
    if (text != nullptr) {
        json.allow_only(Names{"text", "description"}, "a text param");
        param.text = text_in(*text);
    } else {
        json.allow_only(Names{"default", "min", "max", "description", "text"}, "a param");
        const Json* const value = json.find("default");
        if (value == nullptr) throw Error(json.key_span, "a param needs a 'default' or a 'text'");
        param.value = parse_expression(*value);
        if (const Json* min = json.find("min")) param.range.min = min->as_number();
        if (const Json* max = json.find("max")) {
            param.range.max = number_in(*max, param.range, "max");
        }
    }
    if (const Json* description = json.find("description")) {
        param.description = description->as_text();
    }
}

Param read_param(const Json& json) {
    const Names reserved = {"output", "frame", "slice", "seed"};
    if (std::ranges::find(reserved, json.key) != reserved.end()) {
        throw Error(json.key_span, fmt::format("a param cannot be called '{}'", json.key),
                    fmt::format("{{{}}} has its own meaning in output paths", json.key));
    }
    Param param = {.name = json.key, .name_span = json.key_span};
    if (json.is(Json::Kind::object)) {
        read_param_details(json, param);
    } else {
        param.value = parse_expression(json);
    }
    return param;
}

image::Depth read_depth(const Json& json) {
    return located(json.span, [&] {
        return image::depth_named(json.is(Json::Kind::number) ? fmt::to_string(json.number)
                                                              : json.as_text());
    });
}

Output read_output(const Json& json) {
    Output output = {.name = json.key, .name_span = json.key_span};
    if (!json.is(Json::Kind::object)) {
        output.value = parse_expression(json);
        return output;
    }
    if (const Json* type = json.find("type")) {
        throw Error(type->key_span, "an output is not a node",
                    "define the node under \"nodes\", and give its name here");
    }
    json.allow_only(Names{"value", "depth", "dither", "normal"}, "an output");
    const Json* const value = json.find("value");
    if (value == nullptr) throw Error(json.key_span, "an output needs a 'value'");
    output.value = parse_expression(*value);
    if (const Json* depth = json.find("depth")) output.depth = read_depth(*depth);
    if (const Json* dither = json.find("dither")) output.dither = dither->as_flag();
    if (const Json* normal = json.find("normal")) output.normal = normal->as_flag();
    return output;
}

template <class Item, class Read>
void read_named(const Json& json, std::vector<Item>& items, Read read) {
    if (json.as_object().size() > most_nodes) {
        throw Error(json.key_span, fmt::format("there are more than {} {}", most_nodes, json.key));
    }
    ErrorList errors;
    for (const Json& member : json.items) {
        errors.attempt([&] {
            check_name(member);
            items.push_back(read(member));
        });
    }
    errors.throw_if_any();
}

struct Key {
    std::string_view name;
    void (*read)(const Json&, Preset&);
};

constexpr std::array<Key, 15> keys = {{
    {"$schema", [](const Json& j, Preset&) { j.as_text(); }},
    {"version", [](const Json& j, Preset&) { check_version(j); }},
    {"description", [](const Json& j, Preset& p) { p.description = j.as_text(); }},
    {"size", [](const Json& j, Preset& p) { read_size(j, p); }},
    {"grid", [](const Json& j, Preset& p) { p.canvas.corners = read_corners(j); }},
    {"extent",
     [](const Json& j, Preset& p) {
         p.canvas.given_extent = per_axis(j, {1e-9, 1e9});
     }},
    {"origin", [](const Json& j, Preset& p) { read_origin(j, p.canvas); }},
    {"seed", [](const Json& j, Preset& p) { p.canvas.seed = number_in(j, seed_range, j.key); }},
    {"tile", [](const Json& j, Preset& p) { p.canvas.tile = j.as_flag(); }},
    {"frames",
     [](const Json& j, Preset& p) { p.canvas.frames = number_in(j, frames_range, j.key); }},
    {"loop", [](const Json& j, Preset& p) { p.canvas.loop = j.as_flag(); }},
    {"samples",
     [](const Json& j, Preset& p) { p.canvas.samples = number_in(j, samples_range, j.key); }},
    {"params", [](const Json& j, Preset& p) { read_named(j, p.params, read_param); }},
    {"nodes", [](const Json& j, Preset& p) { read_named(j, p.nodes, std::identity()); }},
    {"outputs", [](const Json& j, Preset& p) { read_named(j, p.outputs, read_output); }},
}};

}  // namespace

Text::Text(std::string string, Span where) : text(std::move(string)), span(std::move(where)) {
    if (text.size() > longest_text)
        throw Error(span, fmt::format("a text may have {} bytes", longest_text));
    if (!span.source->is_argument) folder = std::filesystem::path(span.source->name).parent_path();
}

Text Preset::text_for(const Json& json) const {
    Text given = text_in(json);
    if (!given.text.starts_with('{') || !given.text.ends_with('}')) return given;
    const std::string name = given.text.substr(1, given.text.size() - 2);
    const auto param = std::ranges::find(params, name, &Param::name);
    if (param != params.end() && param->text) {
        given.text = param->text->text;
        given.folder = param->text->folder;
        return given;
    }
    throw Error(json.span, fmt::format("there is no text param {}", in_quotes(name)),
                param == params.end() ? did_you_mean(name, names_of(params)) : "");
}

Preset read_preset(const std::shared_ptr<const Source>& source) {
    const Json root = parse_json(source);
    if (!root.is(Json::Kind::object)) throw root.mismatch("a preset, which is an object");
    // A later version's keys would only add noise to that one message.
    if (const Json* version = root.find("version")) check_version(*version);

    Preset preset;
    ErrorList errors;
    std::vector<std::string_view> names;
    for (const Key& key : keys) {
        names.push_back(key.name);
        if (const Json* member = root.find(key.name)) {
            errors.attempt([&] { key.read(*member, preset); });
        }
    }
    errors.attempt([&] { root.allow_only(names, "a preset"); });
    errors.throw_if_any();
    if (preset.outputs.empty()) {
        throw Error(root.span, "a preset needs at least one output",
                    R"(add "outputs": {"name": "expression"})");
    }
    return preset;
}

}  // namespace texkiln::preset
