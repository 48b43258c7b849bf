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
};

class Context {
public:
    explicit Context(preset::Canvas canvas) : canvas_(std::move(canvas)) {}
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

    /// The texel being computed.
    Point home();

    /// The point where `p` is `position`, wrapped into the extent if the preset tiles.
    Point point_at(const Value& position);

    Value size() const;
    Value extent() const;
    Value origin();
    Scalar frame();
    Scalar time();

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

    preset::Canvas canvas_;
    ir::Builder builder_;
};

}  // namespace texkiln::nodes
