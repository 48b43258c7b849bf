#include "core/ir/margins.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/ir/intervals.h"

namespace texkiln::ir {
namespace {

using Kind = Filter::Kind;

constexpr double sigmas_in_reach = 4.5;
constexpr double farthest_texel = 0x1p21;
/// In sides of the image: reads that spread wider count as unbounded, and get a margin of a half.
constexpr double widest_reads = 5;

/// The box of a plane whose filter decides it, whatever is read.
std::optional<Box> own_box(const Program& program, const PlaneSource& source) {
    const Grid& grid = program.grid;
    Box box = grid.tile();
    switch (source.filter.kind) {
        case Kind::picture: return source.filter.picture->box;
        case Kind::range: return Box{.size = {2, 1, 1}};
        case Kind::islands: return box;
        case Kind::blue_noise:
            if (grid.dimensions == 2) box.size[2] = grid.frames;
            return box;
        case Kind::shrink:
            box = *own_box(program, program.planes[source.input]);
            for (int axis = 0; axis < 2; ++axis) {
                box.size[axis] = std::min(box.size[axis], grid.tile().size[axis]);
            }
            return box;
        case Kind::store:
        case Kind::blur:
        case Kind::distance:
        case Kind::dilate: break;
    }
    return grid.wraps ? std::optional(box) : std::nullopt;
}

class Surveyor {
public:
    explicit Surveyor(const Program& program) : program_(program), boxes_(program.planes.size()) {
        if (!program.grid.wraps) intervals_.emplace(program);
    }

    std::vector<Box> run(std::span<const Id> results) {
        const Grid& grid = program_.grid;
        note_reads(results, grid.image());
        for (auto plane = static_cast<int>(boxes_.size()) - 1; plane >= 0; --plane) {
            const PlaneSource& source = program_.planes[plane];
            const Box box = boxes_[plane];
            if (box.texels() == 0) continue;
            if (source.filter.kind == Kind::store) note_reads({&source.value, 1}, box);
            if (source.input == PlaneSource::no_input) continue;
            need(source.input,
                 source.filter.is_local() ? with_margin(box, source.filter, grid) : grid.image(),
                 sites_[plane]);
        }
        return std::move(boxes_);
    }

private:
    void note_reads(std::span<const Id> values, const Box& box) {
        const std::vector<bool> needed = program_.needed_for(values);
        std::vector<Interval> bounds;
        for (Id id = 0; id < needed.size(); ++id) {
            const Instruction& instruction = program_.code[id];
            if (!needed[id] || instruction.op != Op::fetch) continue;
            if (intervals_ && bounds.empty()) bounds = intervals_->over(box);
            need(static_cast<int>(instruction.number),
                 intervals_ ? texels_read(instruction, bounds, box) : box, instruction.site);
        }
    }

    Box texels_read(const Instruction& fetch, const std::vector<Interval>& bounds,
                    const Box& reader) const {
        const Grid& grid = program_.grid;
        const double side = std::ranges::max(grid.size);
        Box read = {.size = {1, 1, 1}};
        for (int axis = 0; axis < grid.dimensions; ++axis) {
            Interval span = bounds[fetch.slots[axis]];
            const bool bounded =
                span.high - span.low <= reader.size[axis] + (widest_reads - 1) * side &&
                span.low > -farthest_texel && span.high < farthest_texel;
            if (!bounded) span = {-side / 2, grid.size[axis] + side / 2};
            read.first[axis] = static_cast<int>(std::floor(span.low));
            read.size[axis] = static_cast<int>(std::ceil(span.high)) + 1 - read.first[axis];
        }
        return read;
    }

    void need(int plane, const Box& read, std::uint32_t site) {
        Box& box = boxes_[plane];
        box = own_box(program_, program_.planes[plane]).value_or(box.joined(read));
        sites_[plane] = site;
        if (box.texels() <= most_plane_texels && std::ranges::max(box.size) <= farthest_texel)
            return;
        throw Error(
            program_.sites[site].span,
            fmt::format("this filter needs {} texels at once, and the limit is {}",
                        fmt::join(std::span(box.size).first(program_.grid.dimensions), "x"),
                        most_plane_texels),
            "choose a smaller size or a shorter reach; a preset that tiles needs no margin");
    }

    const Program& program_;
    std::vector<Box> boxes_;
    std::vector<std::uint32_t> sites_ =
        std::vector<std::uint32_t>(boxes_.size());  ///< Of a reader.
    std::optional<Intervals> intervals_;
};

}  // namespace

Box with_margin(const Box& box, const Filter& filter, const Grid& grid) {
    const double reach = filter.length * (filter.kind == Kind::blur ? sigmas_in_reach : 1);
    Box wider = box;
    for (int axis = 0; axis < grid.dimensions && !grid.wraps; ++axis) {
        const auto margin =
            static_cast<int>(std::min(std::ceil(reach / grid.step[axis]), farthest_texel));
        wider.first[axis] -= margin;
        wider.size[axis] += 2 * margin;
    }
    return wider;
}

std::vector<Box> boxes_for(const Program& program, std::span<const Id> results) {
    return program.planes.empty() ? std::vector<Box>() : Surveyor(program).run(results);
}

}  // namespace texkiln::ir
