#include "core/ir/intervals.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/ir/host.h"

namespace texkiln::ir {
namespace {

using Operands = std::array<Interval, 3>;

Interval hull(const Interval& a, const Interval& b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

double magnitude(const Interval& a) {
    return std::max(-a.low, a.high);
}

/// For an operation that only rises or only falls along each of its operands.
Interval at_corners(Op op, int arity, const Operands& operands) {
    Interval result = {Interval().high, Interval().low};
    for (int corner = 0; corner < 1 << arity; ++corner) {
        std::array<double, 3> values = {};
        for (int i = 0; i < arity; ++i) {
            values[i] = (corner >> i) % 2 == 0 ? operands[i].low : operands[i].high;
        }
        const double value = compute(op, values);
        if (std::isnan(value)) return {};
        result = hull(result, {value, value});
    }
    return result;
}

Interval without_negatives(const Interval& a) {
    return {std::max(a.low, 0.0), std::max(a.high, 0.0)};
}

Interval absolute(const Interval& a) {
    return {std::max({a.low, -a.high, 0.0}), magnitude(a)};
}

Interval of_operation(const Instruction& instruction, Operands in) {
    const Op op = instruction.op;
    const auto corners = [&] { return at_corners(op, instruction.arity, in); };
    if (std::ranges::all_of(std::span(in).first(instruction.arity),
                            [](const Interval& a) { return a.low == a.high; })) {
        return corners();
    }
    if (op == Op::multiply && instruction.slots[0] == instruction.slots[1]) {
        in[0] = in[1] = absolute(in[0]);
    }
    if (op == Op::sqrt || op == Op::log2 || (op == Op::pow && in[0].low > -1e-3)) {
        in[0] = without_negatives(in[0]);
        return corners();
    }
    if (op == Op::divide || op == Op::wide_divide) {
        return in[1].low > 0 || in[1].high < 0 ? corners() : Interval();
    }
    for (const Op monotonic :
         {Op::add, Op::subtract, Op::multiply, Op::negate, Op::floor, Op::round_even, Op::min,
          Op::max, Op::clamp, Op::mix, Op::exp2, Op::to_srgb, Op::to_linear, Op::widen, Op::narrow,
          Op::wide_add, Op::wide_multiply}) {
        if (op == monotonic) return corners();
    }
    for (const Op fraction :
         {Op::fract, Op::less, Op::less_equal, Op::equal, Op::top_byte, Op::unit}) {
        if (op == fraction) return {0, 1};
    }
    if (op == Op::abs) return absolute(in[0]);
    if (op == Op::select) return hull(in[1], in[2]);
    if (op == Op::mod) return hull({0, 0}, in[1]);
    if (op == Op::wide_mod) return {-magnitude(in[1]), magnitude(in[1])};
    if (op == Op::sin || op == Op::cos) return {-1, 1};
    if (op == Op::snoise) return {-1.1, 1.1};
    if (op == Op::asin || op == Op::atan2) return {-std::numbers::pi, std::numbers::pi};
    return {};
}

Interval of_values(std::span<const float> values) {
    const auto [least, greatest] = std::ranges::minmax(values);
    return {least, greatest};
}

class Bounder {
public:
    /// `anywhere` are bounds that hold at every texel, or null for this to find them.
    Bounder(const Program& program, const Operands& texels, const std::vector<Interval>* anywhere)
        : program_(program), texels_(texels), anywhere_(anywhere) {}

    std::vector<Interval> run() {
        for (const Instruction& instruction : program_.code) {
            const bool is_settled = anywhere_ != nullptr && instruction.op >= Op::load;
            bounds_.push_back(is_settled                       ? (*anywhere_)[bounds_.size()]
                              : instruction.type == Type::word ? Interval()
                                                               : of_instruction(instruction));
        }
        return std::move(bounds_);
    }

private:
    Interval of_instruction(const Instruction& instruction) const {
        const Op op = instruction.op;
        if (op == Op::constant) return {instruction.number, instruction.number};
        if (op >= Op::column && op <= Op::slice) {
            return texels_[static_cast<int>(op) - static_cast<int>(Op::column)];
        }
        if (op == Op::frame) return {0, 1.0 * program_.grid.frames};
        if (op == Op::origin) {
            const double origin = program_.grid.origin[static_cast<int>(instruction.number)];
            return {origin, origin};
        }
        if (op == Op::noise) return {program_.noise_of(instruction).is_signed ? -1.0 : 0.0, 1};
        if (op == Op::fetch) return of_plane(static_cast<int>(instruction.number));
        if (instruction.arity == 0) return {};

        Operands in;
        for (int i = 0; i < instruction.arity; ++i) in[i] = bounds_[instruction.slots[i]];
        if (op != Op::load) return of_operation(instruction, in);
        return at_corners(Op::add, 2, {of_values(program_.table_of(instruction)), in[2]});
    }

    Interval of_plane(int plane) const {
        const PlaneSource& source = program_.planes[plane];
        switch (source.filter.kind) {
            case Filter::Kind::store: return bounds_[source.value];
            case Filter::Kind::picture:
                return source.filter.picture->within_unit ? Interval{0, 1} : Interval();
            case Filter::Kind::blue_noise: return {0, 1};
            case Filter::Kind::distance: return {0, source.filter.length};
            case Filter::Kind::islands:
                return source.part == island_id ? Interval()
                       : source.part < island_size
                           ? Interval{0, 1}
                           : Interval{0, program_.grid.size[source.part - island_size] *
                                             program_.grid.step[source.part - island_size]};
            case Filter::Kind::shrink:
            case Filter::Kind::blur:
            case Filter::Kind::dilate:
            case Filter::Kind::range: break;
        }
        return of_plane(source.input);
    }

    const Program& program_;
    Operands texels_;
    const std::vector<Interval>* anywhere_;
    std::vector<Interval> bounds_;
};

}  // namespace

Intervals::Intervals(const Program& program) : program_(program) {
    // Wide enough for any box, and finite, so that a product with 0 is 0.
    constexpr Interval all = {-0x1p23, 0x1p23};
    anywhere_ = Bounder(program, {all, all, all}, nullptr).run();
}

std::vector<Interval> Intervals::over(const Box& box) const {
    Operands texels;
    for (int axis = 0; axis < 3; ++axis)
        texels[axis] = {1.0 * box.first[axis], box.end(axis) - 1.0};
    return Bounder(program_, texels, &anywhere_).run();
}

}  // namespace texkiln::ir
