#include "core/nodes/context.h"

#include <fmt/format.h>

#include <vector>

#include "core/base/text.h"
#include "core/kernels/hash.h"

namespace texkiln::nodes {

using ir::Op;

Context::Context(preset::Canvas canvas, Mode mode) : canvas_(std::move(canvas)), mode_(mode) {
    if (mode == Mode::bake) {
        home_ = texel();
        frame_ = {builder_, builder_.leaf(Op::frame)};
    } else {
        home_ = moved({}, next_argument(canvas_.dimensions));
        frame_ = canvas_.is_animated() ? next_argument(1)[0] : 0;
    }
}

Value Context::next_argument(int size) {
    return Value::generate(
        size, [&](int) { return Scalar(builder_, builder_.leaf(Op::argument, arguments_++)); });
}

Scalar Context::sample_float(const Field& field, const Point& at) {
    return located(field.span, [&] { return as_float(sample(field, at), in_quotes(field.name)); });
}

Value Context::sample_vector(const Field& field, const Point& at) {
    Value value = sample(field, at);
    if (value.is_float() || (value.size() == canvas_.dimensions && !value.is_color())) return value;
    throw Error(field.span, fmt::format("'{}' must be a float or a vec{}, not a {}", field.name,
                                        canvas_.dimensions, value.type_name()));
}

Point Context::texel() {
    constexpr std::array axes = {Op::column, Op::row, Op::slice};
    const Value index = per_axis([&](int i) { return Scalar(builder_, builder_.leaf(axes[i])); });
    const Value texels = index + Value(canvas_.inset());
    return {.p = origin() + texels * per_axis([&](int i) { return canvas_.step(i); }),
            .uv = texels * per_axis([&](int i) { return 1.0 / canvas_.span(i); }),
            // The seam check looks between texels.
            .pixel = map(ir::floor, index + Value(0.5))};
}

Point Context::moved(const Point& from, const Value& position) {
    const Value relative = position - origin();
    const Value offset = canvas_.tile ? map(ir::mod, relative, extent()) : relative;
    const Value texels = offset * per_axis([&](int i) { return 1 / canvas_.step(i); });
    const Value pixel = map(ir::floor, texels + Value(0.5 - canvas_.inset()));
    return {.p = canvas_.tile ? origin() + offset : position,
            .uv = offset / extent(),
            // Rounding can carry a wrapped position up to the far border.
            .pixel = canvas_.tile ? map(ir::min, pixel, size() - Value(1)) : pixel,
            .index = from.index};
}

Value Context::size() const {
    return per_axis([&](int i) { return canvas_.size[i]; });
}

Value Context::extent() const {
    return per_axis([&](int i) { return canvas_.extent(i); });
}

Value Context::origin() {
    return per_axis([&](int i) { return Scalar(builder_, builder_.constant(0), origin_on(i)); });
}

Scalar Context::whole_frame() const {
    return canvas_.loop ? mod(floor(frame_), canvas_.frames) : floor(frame_);
}

ir::Id Context::origin_on(int axis) {
    return mode_ == Mode::live ? builder_.constant(canvas_.origin[axis], ir::Type::wide)
                               : builder_.leaf(Op::origin, axis);
}

ir::Id Context::seed_for(std::string_view purpose, std::uint32_t seed) {
    std::uint32_t hash = kernels::hash_word(seed);
    for (const char c : purpose) hash = kernels::hash_pair(hash, static_cast<std::uint32_t>(c));
    const ir::Id given = mode_ == Mode::live ? builder_.constant(canvas_.seed, ir::Type::word)
                                             : builder_.leaf(Op::seed);
    const ir::Id preset_seed = builder_.emit(Op::hash_word, {given});
    return builder_.emit(Op::hash_pair, {preset_seed, builder_.constant(hash, ir::Type::word)});
}

Scalar Context::random(ir::Id seed, std::span<const Scalar> keys) {
    ir::Id hash = seed;
    for (const Scalar& key : keys) {
        hash =
            builder_.emit(Op::hash_pair, {hash, builder_.emit(Op::hash_float, {key.id(builder_)})});
    }
    return {builder_, builder_.emit(Op::unit, {hash})};
}

Scalar Context::random_texel(ir::Id seed, const Point& at) {
    constexpr double longest_period = 0x1p22;  // Floats count exactly, in halves, to twice this.
    std::vector<Scalar> keys = {whole_frame()};
    for (int axis = canvas_.dimensions - 1; axis >= 0; --axis) {
        const double period = canvas_.tile ? canvas_.span(axis) : longest_period;
        const ir::Id texels =
            builder_.emit(Op::wide_divide,
                          {origin_on(axis), builder_.constant(canvas_.step(axis), ir::Type::wide)});
        const Scalar first =
            floor(mod(Scalar(builder_, builder_.constant(0), texels), period) + 0.5);
        keys.push_back(mod(first + at.pixel[axis], period));
    }
    return random(seed, keys);
}

}  // namespace texkiln::nodes
