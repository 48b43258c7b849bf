// A preset as it was written: well formed, but with its names not yet resolved.
#pragma once

#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/image/format.h"
#include "core/preset/canvas.h"
#include "core/preset/expression.h"
#include "core/preset/json.h"

namespace texkiln::preset {

constexpr int format_version = 1;
constexpr std::size_t most_nodes = 10000;  ///< And likewise params and outputs.

constexpr std::size_t longest_name = 128;
constexpr std::size_t longest_text = 4096;

/// A string, which may be a path.
struct Text {
    Text() = default;
    Text(std::string string, Span where);

    std::string text;
    Span span;
    std::filesystem::path folder;  ///< Of the file that it stands in; empty for the working folder.

    std::filesystem::path path() const { return folder / text; }
};

struct Param {
    std::string name;
    Span name_span;
    std::string description;
    Range range = {-std::numeric_limits<double>::infinity(),
                   std::numeric_limits<double>::infinity()};
    Expression value;                    ///< The default.
    std::optional<Expression> override;  ///< What was set in its place.
    std::optional<Expression> field;     ///< Likewise, by an including preset, where that varies.
    std::optional<Text> text;            ///< The value of a text param, which has no other.
};

struct Output {
    std::string name;
    Span name_span;
    Expression value;
    std::optional<image::Depth> depth;
    bool dither = false;
    std::optional<bool> normal;  ///< Whether it is a normal map, if the preset says.
};

struct Preset {
    std::filesystem::path file;  ///< Empty unless it came from one. Its paths start from there.
    std::string description;
    Canvas canvas;
    std::optional<Text> sized_like;  ///< The `image` node whose size the canvas is yet to take.
    std::vector<Param> params;
    std::vector<Json> nodes;  ///< Each is named by its key.
    std::vector<Output> outputs;

    /// The string in `json`, or the text param that it names in braces.
    Text text_for(const Json& json) const;
};

Preset read_preset(const std::shared_ptr<const Source>& source);

}  // namespace texkiln::preset
