// A field at every texel of a frame, which is what filters work on.
#pragma once

#include <functional>
#include <vector>

#include "core/nodes/context.h"

namespace texkiln::nodes {

/// One plane for each part of a value. Equal layers share their planes.
class Layer {
public:
    Layer(Context& context, std::vector<int> planes, bool is_color = false)
        : context_(&context), planes_(std::move(planes)), is_color_(is_color) {}

    /// The mean of `value` over the texel being computed. `reader` is the point that asks, whose
    /// `index` counts if it is a constant.
    static Value texel_value(Context& context, const Point& reader,
                             const std::function<Value(const Point&)>& value);

    /// Holds a value of the texel being computed, at every texel.
    static Layer holding(Context& context, const Value& value);

    /// The two in one.
    static Layer of(Context& context, const Point& reader,
                    const std::function<Value(const Point&)>& value);
    static Layer of(Context& context, const Point& reader, const Field& field);

    /// Likewise, for a field that must be a float.
    static Layer of_float(Context& context, const Point& reader, const Field& field);

    /// Holds `formula` of this layer's value, texel by texel.
    Layer mapped(const std::function<Value(const Value&)>& formula) const;

    Layer filtered(const ir::Filter& filter, int part = 0) const;
    Layer blurred(double sigma) const;

    /// Filtered between texels. `texel` is as in Point.
    Value at(const Value& texel) const;
    Value at(const Point& point) const { return at(point.texel); }

    /// At `shift` from the point, in units of `p`.
    Value beside(const Point& point, const Value& shift) const;

    /// Of a float, for each unit of `p` along one axis, between the texels on either side.
    Scalar slope(const Point& point, int axis) const;

private:
    Context* context_;
    std::vector<int> planes_;
    bool is_color_;
};

}  // namespace texkiln::nodes
