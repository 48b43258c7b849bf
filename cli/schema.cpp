// texkiln schema. It uses draft 7 of JSON Schema, which editors know best.
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "core/base/text.h"
#include "core/nodes/catalogue.h"
#include "core/nodes/reference.h"

namespace texkiln::cli {
namespace {

using Json = nlohmann::ordered_json;

/// All but the nodes' types and inputs.
constexpr std::string_view outline = R"j({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "texkiln preset",
  "type": "object",
  "allowComments": true,
  "required": ["outputs"],
  "additionalProperties": false,
  "properties": {
    "$schema": {"type": "string", "description": "Where an editor finds this schema."},
    "version": {"const": 1, "description": "The version of the preset format."},
    "description": {"type": "string", "description": "What the preset makes, in one line."},
    "size": {
      "description": "Texels: N for a square, [w, h], [w, h, d] for a volume, or the name of an image node.",
      "default": 1024,
      "type": ["integer", "array", "string"], "minimum": 1, "maximum": 1048576,
      "minItems": 2, "maxItems": 3, "items": {"type": "integer", "minimum": 1, "maximum": 1048576}
    },
    "grid": {"description": "With corners, the outer texels lie on the border, so that chunks share their edges."},
    "extent": {"allOf": [{"$ref": "#/definitions/axes"}], "description": "The image's size in units of p."},
    "origin": {"allOf": [{"$ref": "#/definitions/axes"}], "description": "Added to p."},
    "seed": {"type": "integer", "minimum": 0, "maximum": 4294967295, "description": "Varies all noise."},
    "tile": {"type": "boolean", "description": "Whether it repeats on every spatial axis."},
    "frames": {"type": "integer", "minimum": 1, "maximum": 1048576, "description": "The length of the animation."},
    "loop": {"type": "boolean", "description": "Whether the animation ends where it began."},
    "samples": {"type": "integer", "minimum": 1, "maximum": 64, "description": "Samples in each texel, to smooth hard edges."},
    "params": {
      "description": "Values that --set and other presets may replace.",
      "type": "object",
      "propertyNames": {"allOf": [{"$ref": "#/definitions/name"}], "not": {"enum": ["output", "frame", "slice", "seed"]}},
      "additionalProperties": {
        "if": {"type": "object"}, "then": {"$ref": "#/definitions/param"}, "else": {"$ref": "#/definitions/field"}
      }
    },
    "nodes": {
      "description": "Named fields: expressions, or objects with a type.",
      "type": "object",
      "propertyNames": {"$ref": "#/definitions/name"},
      "additionalProperties": {
        "if": {"type": "object"}, "then": {"$ref": "#/definitions/node"}, "else": {"$ref": "#/definitions/field"}
      }
    },
    "outputs": {
      "description": "What is written to files.",
      "type": "object",
      "minProperties": 1,
      "propertyNames": {"$ref": "#/definitions/name"},
      "additionalProperties": {
        "if": {"type": "object"}, "then": {"$ref": "#/definitions/output"}, "else": {"$ref": "#/definitions/field"}
      }
    }
  },
  "definitions": {
    "name": {"pattern": "^[A-Za-z_][A-Za-z0-9_]*$"},
    "axes": {"type": ["number", "array"], "minItems": 2, "maxItems": 3, "items": {"type": "number"}},
    "field": {"type": ["number", "string", "array"], "items": {"$ref": "#/definitions/field"}},
    "param": {
      "additionalProperties": false,
      "oneOf": [{"required": ["default"]}, {"required": ["text"]}],
      "properties": {
        "default": {"allOf": [{"$ref": "#/definitions/field"}], "description": "A number, a vector or a colour."},
        "min": {"type": "number", "description": "The least value allowed."},
        "max": {"type": "number", "description": "The greatest value allowed."},
        "text": {"type": "string", "description": "The default of a text param."},
        "description": {"type": "string", "description": "What the param changes."}
      }
    },
    "output": {
      "additionalProperties": false,
      "required": ["value"],
      "properties": {
        "value": {"allOf": [{"$ref": "#/definitions/field"}], "description": "What is stored."},
        "depth": {"description": "How samples are stored, where the format allows it."},
        "dither": {"type": "boolean", "description": "Whether to hide the steps between codes with noise."},
        "normal": {"type": "boolean", "description": "Whether it is a normal map, whose mips keep unit length."}
      }
    },
    "node": {"required": ["type"], "properties": {"type": {"description": "The type of node."}}, "allOf": []}
  }
})j";

/// Editors complete from the list. The pattern allows any letter case, as texkiln does.
Json one_of(const std::vector<std::string_view>& names, bool or_text_param = false) {
    std::vector<std::string> patterns;
    for (const std::string_view name : names) {
        std::string& pattern = patterns.emplace_back();
        for (const char c : name) {
            pattern += c >= 'a' && c <= 'z' ? fmt::format("[{}{:c}]", c, c - 'a' + 'A')
                                            : fmt::format("[{}]", c);
        }
    }
    if (or_text_param) patterns.emplace_back(R"(\{.+\})");
    const std::string pattern = fmt::format("^({})$", fmt::join(patterns, "|"));
    return Json::array({{{"enum", names}}, {{"type", "string"}, {"pattern", pattern}}});
}

/// What an input may be, by the kind of member that holds it.
struct Shape {
    const nodes::Input& input;

    /// The bounds apply only where a plain number is given.
    Json numeric() const {
        Json shape = {{"allOf", Json::array({{{"$ref", "#/definitions/field"}}})}};
        if (!input.range) return shape;
        if (std::isfinite(input.range->min)) shape["minimum"] = input.range->min;
        if (std::isfinite(input.range->max)) shape["maximum"] = input.range->max;
        if (input.range->whole) shape["multipleOf"] = 1;
        return shape;
    }

    Json operator()(nodes::Field* /*field*/) const { return numeric(); }
    Json operator()(double* /*number*/) const { return numeric(); }
    Json operator()(nodes::PerAxis* /*numbers*/) const { return numeric(); }
    Json operator()(bool* /*flag*/) const { return {{"type", "boolean"}}; }
    Json operator()(nodes::Text* /*text*/) const { return {{"type", "string"}}; }
    Json operator()(nodes::Settings* /*settings*/) const { return {{"type", "object"}}; }
    Json operator()(nodes::List* /*list*/) const { return {{"type", "array"}, {"minItems", 1}}; }
    Json operator()(const nodes::Choice& choice) const {
        return {{"anyOf", one_of(choice.names, /*or_text_param=*/true)}};
    }
    Json operator()(std::vector<nodes::Stop>* /*stops*/) const {
        return {{"type", "array"},
                {"minItems", 1},
                {"items", {{"type", "array"}, {"minItems", 2}, {"maxItems", 2}}}};
    }
};

/// The rule for nodes of one type.
Json rule_for(const nodes::NodeType& type) {
    const std::unique_ptr<nodes::Node> node = type.make();
    nodes::Schema schema;
    node->describe(schema);
    const std::vector<nodes::InputReference> references = nodes::input_references(type);

    Json properties = {{"type", {{"description", type.doc}}}};
    Json required = Json::array();
    for (std::size_t i = 0; i < references.size(); ++i) {
        const nodes::Input& input = schema.inputs()[i];
        const nodes::InputReference& words = references[i];
        properties[words.name] = std::visit(Shape{input}, input.target);
        properties[words.name]["description"] =
            fmt::format("{} Takes {}.{}", words.doc, words.takes,
                        words.fallback.empty() ? "" : " Default: " + words.fallback + ".");
        if (input.required) required.push_back(words.name);
    }
    return {
        {"if",
         {{"required", {"type"}}, {"properties", {{"type", {{"anyOf", one_of({type.name})}}}}}}},
        {"then",
         {{"additionalProperties", false}, {"required", required}, {"properties", properties}}}};
}

Json preset_schema() {
    Json schema = Json::parse(outline);
    schema["properties"]["grid"]["anyOf"] = one_of({"centres", "corners"});
    Json& depths = schema["definitions"]["output"]["properties"]["depth"]["anyOf"];
    depths = one_of({"8", "16", "half", "float"});
    depths[0]["enum"] = {8, 16, "half", "float"};

    Json& node = schema["definitions"]["node"];
    Json& types = node["properties"]["type"]["anyOf"];
    types = one_of(names_of(nodes::catalogue()));
    for (const nodes::NodeType& type : nodes::catalogue()) {
        types[0]["enumDescriptions"].push_back(type.doc);
        node["allOf"].push_back(rule_for(type));
    }
    return schema;
}

class Schema final : public Command {
public:
    Description describe() override {
        return {"schema",
                "Print a JSON Schema of presets, for an editor's completion and help",
                {},
                "  texkiln schema > texkiln.schema.json"};
    }

    void run() override { fmt::print("{}\n", preset_schema().dump(2)); }
};

}  // namespace

std::unique_ptr<Command> schema_command() {
    return std::make_unique<Schema>();
}

}  // namespace texkiln::cli
