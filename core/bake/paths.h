// The path of each file that a job writes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/argument.h"
#include "core/compile/graph.h"

namespace texkiln::bake {

using Paths = std::vector<std::filesystem::path>;

/// Throws an Error at `where` if to write `output` would replace one of the `inputs`.
void protect_inputs(const Paths& inputs, const std::filesystem::path& output, const Span& where);

/// A path with placeholders in braces. Those of params and the seed are filled in at once.
class PathPattern {
public:
    enum class Slot { output, frame, slice };

    PathPattern() = default;
    PathPattern(const Argument& pattern, const compile::Graph& graph);

    /// The pattern that means just this text.
    static std::string literally(std::string_view text);

    bool has(Slot slot) const;
    bool is_standard_output() const;

    /// Whether it is an open descriptor, or a device or a pipe that is there already.
    bool is_stream() const;

    /// Whether it has no slots, and is this text.
    bool is(std::string_view text) const { return pieces_.size() == 1 && pieces_[0].text == text; }

    /// Without the dot; empty if there is none.
    std::string extension() const;

    /// Puts "_{slot}" before the extension, unless the pattern has the slot already.
    void require(Slot slot);

    std::filesystem::path path(std::string_view output, int frame, int slice) const;

private:
    struct Piece {
        std::optional<Slot> slot;  ///< Comes before the text.
        std::string text;
    };

    std::vector<Piece> pieces_ = {{}};
    int frame_digits_ = 0;
    int slice_digits_ = 0;
};

}  // namespace texkiln::bake
