// What a node sees while it is lowered: space, time, randomness and its inputs.
#pragma once

#include <cstdint>
#include <span>

#include "core/ir/builder.h"
#include "core/nodes/schema.h"
#include "core/nodes/value.h"
#include "core/preset/canvas.h"

namespace texkiln::nodes {

/// One place, in each of the three systems of coordinates.
struct Point {
    Value p;
    Value uv;
    Value pixel;
    Scalar index;  ///< Which term of a `sum` or which stamp of a `scatter` is being computed.
};

enum class Mode {
    bake,  ///< The leaves are the texel and the moment.
    live,  ///< They are an exported function's arguments, and the seed and the origin are fixed.
};

class Context {
public:
    Context(preset::Canvas canvas, Mode mode);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    virtual ~Context() = default;

    /// The value of a field that was given or has a default.
    virtual Value sample(const Field& field, const Point& at) = 0;

    /// As sample, for a field that must be a float.
    Scalar sample_float(const Field& field, const Point& at);

    /// As sample, for a float or one number for each axis of `p`.
    Value sample_vector(const Field& field, const Point& at);

    ir::Builder& builder() { return builder_; }
    const preset::Canvas& canvas() const { return canvas_; }

    /// The texel being computed, or in live mode the first argument.
    const Point& home() const { return home_; }

    /// The next argument in live mode. The position and, in an animation, the frame come first.
    Value next_argument(int size);

    /// The point with its `p` at `position`, wrapped into the extent if the preset tiles.
    Point moved(const Point& from, const Value& position);

    Value size() const;
    Value extent() const;
    Value origin();
    Scalar frame() const { return frame_; }
    Scalar whole_frame() const;  ///< Rounded down, and wrapped if the preset loops.
    Scalar time() const { return frame_ / canvas_.frames; }

    /// A word that mixes the preset's seed with a `purpose`, such as a node's type, and a `seed`.
    ir::Id seed_for(std::string_view purpose, std::uint32_t seed);

    /// Uniform in [0, 1), hashed from a seed word and `keys`. Put those that vary least first.
    Scalar random(ir::Id seed, std::span<const Scalar> keys);

    /// Uniform in [0, 1), and independent for each texel and frame. It follows the origin, and
    /// repeats with the tile and the loop.
    Scalar random_texel(ir::Id seed, const Point& at);

private:
    template <class Part>
    Value per_axis(Part&& part) const {
        return Value::generate(canvas_.dimensions, part);
    }

    Point texel();
    ir::Id origin_on(int axis);

    preset::Canvas canvas_;
    Mode mode_;
    ir::Builder builder_;
    int arguments_ = 0;
    Point home_;
    Scalar frame_;
};

}  // namespace texkiln::nodes
