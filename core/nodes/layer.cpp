#include "core/nodes/layer.h"

#include "core/nodes/geometry.h"

namespace texkiln::nodes {

Layer Layer::holding(Context& context, const Value& value) {
    ir::Builder& b = context.builder();
    std::vector<int> planes;
    for (const Scalar& part : value.parts()) planes.push_back(b.store(part.id(b)));
    return {context, planes, value.is_color()};
}

Value Layer::texel_value(Context& context, const Point& reader,
                         const std::function<Value(const Point&)>& value) {
    return context.over_texel([&](Point at) {
        at.index = reader.index.known().value_or(0);
        return value(at);
    });
}

Layer Layer::of(Context& context, const Point& reader,
                const std::function<Value(const Point&)>& value) {
    return holding(context, texel_value(context, reader, value));
}

Layer Layer::of(Context& context, const Point& reader, const Field& field) {
    return of(context, reader, [&](const Point& at) { return context.sample(field, at); });
}

Layer Layer::of_float(Context& context, const Point& reader, const Field& field) {
    return of(context, reader, [&](const Point& at) { return context.sample_float(field, at); });
}

Layer Layer::mapped(const std::function<Value(const Value&)>& formula) const {
    return holding(*context_, formula(at(context_->home())));
}

Layer Layer::filtered(const ir::Filter& filter, int part) const {
    Layer result = *this;
    for (int& plane : result.planes_) plane = context_->builder().filter(filter, plane, part);
    return result;
}

Layer Layer::blurred(double sigma) const {
    return sigma == 0 ? *this : filtered({.kind = ir::Filter::Kind::blur, .length = sigma});
}

Value Layer::at(const Value& texel) const {
    ir::Builder& b = context_->builder();
    const Value value = Value::generate(static_cast<int>(planes_.size()), [&](int i) {
        const auto in_slice = [&](const Scalar& slice) {
            return Scalar(b, b.fetch(planes_[i], texel[0].id(b), texel[1].id(b), slice.id(b)));
        };
        if (texel.size() == 2) return in_slice(0);
        if (b[texel[2].id(b)].op == ir::Op::slice || texel[2].known() == 0)
            return in_slice(texel[2]);
        const Scalar slice = floor(texel[2]);
        return mix(in_slice(slice), in_slice(slice + 1), texel[2] - slice);
    });
    return is_color_ ? Value::color(value) : value;
}

Value Layer::beside(const Point& point, const Value& shift) const {
    const preset::Canvas& canvas = context_->canvas();
    return at(Value::generate(point.texel.size(), [&](int axis) {
        return point.texel[axis] + times(shift[axis], 1 / canvas.step(axis));
    }));
}

Scalar Layer::slope(const Point& point, int axis) const {
    const Value step = along(axis, 1, point);
    return (at(point.texel + step)[0] - at(point.texel - step)[0]) *
           (0.5 / context_->canvas().step(axis));
}

}  // namespace texkiln::nodes
