#include "core/nodes/context.h"

#include <fmt/format.h>

#include <numeric>
#include <vector>

#include "core/base/text.h"
#include "core/kernels/hash.h"

namespace texkiln::nodes {

namespace {

using ir::Op;

ir::Grid grid_of(const preset::Canvas& canvas) {
    ir::Grid grid = {.size = canvas.size,
                     .origin = canvas.origin,
                     .dimensions = canvas.dimensions,
                     .frames = canvas.frames,
                     .wraps = canvas.tile};
    for (int axis = 0; axis < 3; ++axis) {
        grid.period[axis] = canvas.span(axis);
        grid.step[axis] = canvas.step(axis);
    }
    return grid;
}

/// Sample i lies at i times these, modulo the count: a lattice that has one sample in every row and
/// column, and of all such keeps its samples the farthest apart.
std::array<int, 3> lattice_strides(int count) {
    const auto spacing = [&](int stride) {
        int least = count * count;
        for (int i = 1; i < count; ++i) {
            const int rise = std::min(i * stride % count, count - i * stride % count);
            least = std::min(least, i * i + rise * rise);
        }
        return std::gcd(stride, count) == 1 ? least : 0;
    };
    int best = 1;
    for (int stride = 2; stride < count; ++stride) {
        if (spacing(stride) > spacing(best)) best = stride;
    }
    return {1, best, best * best};
}

}  // namespace

Context::Context(preset::Canvas canvas, Mode mode)
    : canvas_(std::move(canvas)), mode_(mode), builder_(grid_of(canvas_), canvas_.copies()) {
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
            .pixel = map(ir::floor, index + Value(0.5)),
            .texel = index};
}

Value Context::over_texel(const std::function<Value(const Point&)>& value) {
    const int count = canvas_.samples;
    if (count == 1) return value(home_);
    const std::array<int, 3> strides = lattice_strides(count);
    return mean(count, [&](int i) {
        const Value shift = per_axis(
            [&](int axis) { return ((i * strides[axis] + axis) % count + 0.5) / count - 0.5; });
        Point sample = home_;
        sample.p = home_.p + shift * per_axis([&](int axis) { return canvas_.step(axis); });
        sample.uv = home_.uv + shift * per_axis([&](int axis) { return 1.0 / canvas_.span(axis); });
        return value(sample);
    });
}

Point Context::moved(const Point& from, const Value& position) {
    if (!canvas_.tile) return placed(from, position);
    const Value offset = map(ir::mod, position - origin(), extent());
    Point point = at_offset(from, origin() + offset, offset);
    // Rounding can carry a wrapped position up to the far border.
    point.pixel = map(ir::min, point.pixel, size() - Value(1));
    return point;
}

Point Context::placed(const Point& from, const Value& position) {
    return at_offset(from, position, position - origin());
}

Point Context::at_offset(const Point& from, const Value& position, const Value& offset) {
    const Value texels = offset * per_axis([&](int i) { return 1 / canvas_.step(i); });
    return {.p = position,
            .uv = offset / extent(),
            .pixel = map(ir::floor, texels + Value(0.5 - canvas_.inset())),
            .texel = map(ir::collapsed, texels - Value(canvas_.inset())),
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

std::uint32_t Context::salted(std::string_view purpose, std::uint32_t seed) const {
    std::uint32_t hash = kernels::hash_word(seed);
    for (const char c : purpose) hash = kernels::hash_pair(hash, static_cast<std::uint32_t>(c));
    return salt_ == 0 ? hash : kernels::hash_pair(hash, salt_);
}

ir::Id Context::seed_for(std::string_view purpose, std::uint32_t seed) {
    const ir::Id given = mode_ == Mode::live ? builder_.constant(canvas_.seed, ir::Type::word)
                                             : builder_.leaf(Op::seed);
    const ir::Id preset_seed = builder_.emit(Op::hash_word, {given});
    return builder_.emit(Op::hash_pair,
                         {preset_seed, builder_.constant(salted(purpose, seed), ir::Type::word)});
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
