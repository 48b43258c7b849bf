// What a node sees while it is lowered: space, time, randomness and its inputs.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/ir/builder.h"
#include "core/nodes/schema.h"
#include "core/nodes/value.h"
#include "core/preset/canvas.h"

namespace texkiln::nodes {

/// One place, in each of the systems of coordinates.
struct Point {
    Value p;
    Value uv;
    Value pixel;
    Value texel;   ///< Where it reads planes. That is `pixel`, but between texels too.
    Scalar index;  ///< Which term of a `sum` or which stamp of a `scatter` is being computed.
};

using Results = std::vector<Value>;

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

    /// The outputs of a preset that Opener::include has read. `seed` tells its uses apart.
    virtual Results sample_preset(int included, std::uint32_t seed, const Point& at) = 0;

    /// Whether memory is spent on planes already, so that one more is no loss.
    virtual bool keeps_planes() const = 0;

    /// As sample, for a field that must be a float.
    Scalar sample_float(const Field& field, const Point& at);

    /// As sample, for a float or one number for each axis of `p`.
    Value sample_vector(const Field& field, const Point& at);

    ir::Builder& builder() { return builder_; }
    const preset::Canvas& canvas() const { return canvas_; }

    /// The texel being computed, or in live mode the first argument.
    const Point& home() const { return home_; }

    /// Whether the point reads planes at the texel being computed.
    bool is_own_texel(const Point& at) const {
        return std::ranges::equal(at.texel.parts(), home_.texel.parts());
    }

    /// The mean of `value` over the samples of the texel being computed.
    Value over_texel(const std::function<Value(const Point&)>& value);

    /// The next argument in live mode. The position and, in an animation, the frame come first.
    Value next_argument(int size);

    /// The point with its `p` at `position`, wrapped into the extent if the preset tiles.
    Point moved(const Point& from, const Value& position);

    /// As moved, but never wrapped.
    Point placed(const Point& from, const Value& position);

    Value size() const;
    Value extent() const;
    Value origin();
    Scalar frame() const { return frame_; }
    Scalar whole_frame() const;  ///< Rounded down, and wrapped if the preset loops.
    Scalar time() const { return frame_ / canvas_.frames; }

    /// Mixes a `purpose`, such as a node's type, with a `seed`.
    std::uint32_t salted(std::string_view purpose, std::uint32_t seed) const;

    /// A word that mixes that with the preset's seed.
    ir::Id seed_for(std::string_view purpose, std::uint32_t seed);

    /// Uniform in [0, 1), hashed from a seed word and `keys`. Put those that vary least first.
    Scalar random(ir::Id seed, std::span<const Scalar> keys);

    /// Uniform in [0, 1), and independent for each texel and frame. It follows the origin, and
    /// repeats with the tile and the loop.
    Scalar random_texel(ir::Id seed, const Point& at);

protected:
    std::uint32_t salt_ = 0;  ///< Mixed into every seed, unless it is 0.

private:
    template <class Part>
    Value per_axis(Part&& part) const {
        return Value::generate(canvas_.dimensions, part);
    }

    Point texel();
    Point at_offset(const Point& from, const Value& position, const Value& offset);
    ir::Id origin_on(int axis);

    preset::Canvas canvas_;
    Mode mode_;
    ir::Builder builder_;
    int arguments_ = 0;
    Point home_;
    Scalar frame_;
};

}  // namespace texkiln::nodes
