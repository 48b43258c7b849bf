// Where each plane of a program comes from.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "core/ir/grid.h"

namespace texkiln::ir {

/// An image file, which is not decoded until its texels are needed.
struct Picture {
    Box box;
    bool within_unit;  ///< Whether all of its values lie in [0, 1].
    std::function<Planes()> channels;
};

struct Filter {
    enum class Kind {
        store,       ///< No filter: a value of the program, at every texel.
        picture,     ///< No input: its parts are the channels of a Picture.
        blue_noise,  ///< No input either. Its slices are the frames, in an animated image.
        shrink,  ///< The mean over each texel's area, on axes where it has fewer than the input.
        blur,
        distance,  ///< To the nearest texel that is not 0.
        dilate,
        islands,  ///< Of texels that are not 0. Its parts are those of IslandPart.
        range,    ///< Two texels: the least and the greatest value, over all frames.
    };

    Kind kind = Kind::store;
    double length = 0;  ///< A blur's sigma, a distance's limit or a radius, in units of `p`.
    std::uint32_t seed = 0;
    std::shared_ptr<const Picture> picture;

    /// Whether a texel of its result depends only on those nearby.
    bool is_local() const {
        return kind == Kind::blur || kind == Kind::distance || kind == Kind::dilate;
    }

    bool operator==(const Filter&) const = default;
};

/// `local` and `size` take one part for each of three axes.
enum IslandPart { island_id = 0, island_local = 1, island_size = 4 };

struct PlaneSource {
    static constexpr int no_input = -1;

    Filter filter;
    int input = no_input;     ///< The plane that is filtered.
    int part = 0;             ///< Which of the filter's results it is.
    std::uint32_t value = 0;  ///< The instruction that is stored.

    // These are settled when a program is cut into passes.
    Box box;
    bool animated = false;  ///< Whether it differs from frame to frame.

    bool operator==(const PlaneSource&) const = default;
};

}  // namespace texkiln::ir
