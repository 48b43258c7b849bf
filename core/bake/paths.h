// The path of each file that a job writes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/argument.h"
#include "core/compile/graph.h"

namespace texkiln::bake {

/// A path with placeholders in braces. Those of params and the seed are filled in at once.
class PathPattern {
public:
    enum class Slot { output, frame, slice };

    PathPattern() = default;
    PathPattern(const Argument& pattern, const compile::Graph& graph);

    bool has(Slot slot) const;
    bool is_standard_output() const { return is("-") || is("/dev/stdout"); }

    /// Whether it is standard output, or a device or a pipe that is there already.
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
