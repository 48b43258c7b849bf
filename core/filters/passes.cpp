#include "core/filters/passes.h"

#include <tbb/collaborative_call_once.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "core/cpu/finite.h"
#include "core/cpu/interpreter.h"
#include "core/filters/blue_noise.h"
#include "core/filters/filters.h"
#include "core/filters/store.h"
#include "core/ir/margins.h"
#include "core/kernels/hash.h"

namespace texkiln::filters {
namespace {

using ir::Planes;
using Kind = ir::Filter::Kind;

/// The texels of `box`, to be changed: the plane itself if nothing else needs it, or else a copy.
// NOLINTNEXTLINE(performance-unnecessary-value-param): by value, so that it can be the last owner.
Plane take(std::shared_ptr<const Plane> plane, const ir::Box& box) {
    if (plane.use_count() > 1 || plane->box() != box) return crop(*plane, box);
    return std::move(const_cast<Plane&>(*plane));
}

Plane filter_nearby(std::shared_ptr<const Plane> input, const ir::PlaneSource& source,
                    const ir::Grid& grid) {
    const ir::Filter& filter = source.filter;
    const ir::Box reach = with_margin(source.box, filter, grid);
    Lengths length;
    for (int axis = 0; axis < 3; ++axis) length[axis] = filter.length / grid.step[axis];

    Plane plane = take(std::move(input), reach);
    if (filter.kind == Kind::blur) blur(plane, length);
    if (filter.kind == Kind::distance) distance(plane, grid.step, filter.length);
    if (filter.kind == Kind::dilate) plane = dilate(plane, length);
    return reach == source.box ? std::move(plane) : crop(plane, source.box);
}

Plane make_blue_noise(const ir::PlaneSource& source, const ir::Grid& grid, std::uint32_t seed) {
    const auto [width, height, layers] = source.box.size;
    const std::vector<float> values = blue_noise(
        width, height, layers, grid.dimensions == 3 ? LayerKind::slices : LayerKind::frames,
        kernels::hash_pair(kernels::hash_word(seed), source.filter.seed));
    Plane plane(source.box);
    for (std::ptrdiff_t row = 0; row < plane.rows(); ++row) {
        std::copy_n(&values[row * width], width, plane.row(row));
    }
    return plane;
}

Planes chosen(const Planes& channels, std::span<const int> parts) {
    Planes planes;
    for (const int part : parts) planes.push_back(channels[part]);
    return planes;
}

/// Widens `range`, a least and a greatest value, to hold the texels of `box`.
void include(const Plane& plane, const ir::Box& box, float* range) {
    // Columns are kept apart until the end, so that the compiler may vectorise across them.
    std::vector<float> least(box.size[0], range[0]);
    std::vector<float> greatest(box.size[0], range[1]);
    for (int row = 0; row < box.size[1] * box.size[2]; ++row) {
        const float* const values = plane.at(0, row % box.size[1], row / box.size[1]);
        for (std::size_t x = 0; x < least.size(); ++x) {
            least[x] = values[x] < least[x] ? values[x] : least[x];
            greatest[x] = values[x] > greatest[x] ? values[x] : greatest[x];
        }
    }
    range[0] = std::ranges::min(least);
    range[1] = std::ranges::max(greatest);
}

}  // namespace

class Passes::State {
public:
    State(const ir::Program& program, const cpu::Simd& simd, Storer storer)
        : program_(program),
          simd_(simd),
          storer_(std::move(storer)),
          wanted_(program.planes_read()) {}

    std::shared_ptr<const Planes> planes_for(const ir::Moment& moment) {
        tbb::collaborative_call_once(still_->once,
                                     [&] { still_->planes = make(still_planes(), moment, {}); });
        if (std::ranges::none_of(wanted_,
                                 [&](int plane) { return program_.planes[plane].animated; })) {
            return {still_, &still_->planes};
        }
        const std::shared_ptr<Frame> frame = frame_at(moment.frame);
        tbb::collaborative_call_once(
            frame->once, [&] { frame->planes = make(wanted_, moment, still_->planes); });
        return {frame, &frame->planes};
    }

private:
    struct Frame {
        tbb::collaborative_once_flag once;
        Planes planes;
    };

    std::shared_ptr<Frame> frame_at(float time) {
        const std::lock_guard lock(mutex_);
        std::erase_if(frames_, [](const auto& entry) { return entry.second.expired(); });
        std::shared_ptr<Frame> frame = frames_[time].lock();
        if (!frame) frames_[time] = latest_ = frame = std::make_shared<Frame>();
        return frame;
    }

    const ir::PlaneSource& source_of(const ir::Pass& pass) const {
        return program_.planes[pass.makes[0]];
    }

    /// Those that every frame reads and none changes.
    std::vector<int> still_planes() const {
        std::vector<int> read = wanted_;
        for (const ir::Pass& pass : program_.passes) {
            if (source_of(pass).animated)
                read.insert(read.end(), pass.reads.begin(), pass.reads.end());
        }
        std::erase_if(read, [&](int plane) { return program_.planes[plane].animated; });
        return read;
    }

    /// Whether the pass makes its own input, for one frame after another.
    bool spans_frames(const ir::Pass& pass) const {
        return source_of(pass).filter.kind == Kind::range &&
               program_.planes[pass.reads[0]].animated;
    }

    /// Adds the `wanted` planes to those at hand. All others are freed after their last use.
    Planes make(std::span<const int> wanted, const ir::Moment& moment, Planes planes) const {
        planes.resize(program_.planes.size());
        std::vector<int> uses(planes.size());
        for (const int plane : wanted) ++uses[plane];
        std::vector<const ir::Pass*> plan;
        // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile reverse_view.
        for (auto pass = program_.passes.rbegin(); pass != program_.passes.rend(); ++pass) {
            if (std::ranges::none_of(pass->makes, [&](int i) { return uses[i] > 0 && !planes[i]; }))
                continue;
            plan.insert(plan.begin(), &*pass);
            for (const int plane : pass->reads) uses[plane] += spans_frames(*pass) ? 0 : 1;
        }

        for (const ir::Pass* pass : plan) {
            Planes inputs = planes;
            for (const int plane : pass->reads) {
                if (!spans_frames(*pass) && --uses[plane] == 0) planes[plane].reset();
            }
            const Planes made = run(*pass, moment, std::move(inputs));
            for (std::size_t i = 0; i < made.size(); ++i) {
                if (uses[pass->makes[i]] > 0) planes[pass->makes[i]] = made[i];
            }
        }
        return planes;
    }

    Planes run(const ir::Pass& pass, ir::Moment moment, Planes inputs) const {
        const ir::PlaneSource& source = source_of(pass);
        const ir::Grid& grid = program_.grid;
        std::vector<int> parts(pass.makes.size());
        std::ranges::transform(pass.makes, parts.begin(),
                               [&](int i) { return program_.planes[i].part; });
        std::vector<Plane> made;
        switch (source.filter.kind) {
            case Kind::picture: return chosen(source.filter.picture->channels(), parts);
            case Kind::store:
                moment.planes = std::make_shared<const Planes>(std::move(inputs));
                made = store_values(pass, moment);
                break;
            case Kind::blue_noise:
                made.push_back(make_blue_noise(source, grid, moment.seed));
                break;
            case Kind::shrink: made.push_back(shrink(*inputs[source.input], source.box)); break;
            case Kind::range: made.push_back(find_range(pass, moment, inputs)); break;
            case Kind::islands:
                made = find_islands(take(std::move(inputs[source.input]), source.box), grid, parts);
                break;
            case Kind::blur:
            case Kind::distance:
            case Kind::dilate:
                made.push_back(filter_nearby(std::move(inputs[source.input]), source, grid));
                break;
        }
        Planes shared;
        for (Plane& plane : made) shared.push_back(std::make_shared<Plane>(std::move(plane)));
        return shared;
    }

    std::vector<Plane> store_values(const ir::Pass& pass, ir::Moment moment) const {
        const ir::Box& box = source_of(pass).box;
        std::vector<Plane> planes;
        while (planes.size() < pass.makes.size()) planes.emplace_back(box);
        if (storer_ ? storer_(pass.program, moment, planes)
                    : store(pass.program, simd_, moment, planes)) {
            return planes;
        }
        for (int slice = box.first[2]; slice < box.end(2); ++slice) {
            moment.slice = static_cast<float>(slice);
            check_finite(pass.program, simd_, moment, cpu::indices(box.first[0], box.size[0]),
                         cpu::indices(box.first[1], box.size[1]));
        }
        throw Error("a filter's input is not a finite number on this back end");
    }

    Plane find_range(const ir::Pass& pass, ir::Moment moment, const Planes& inputs) const {
        Plane range(source_of(pass).box);
        range.row(0)[0] = std::numeric_limits<float>::max();
        range.row(0)[1] = std::numeric_limits<float>::lowest();
        for (int frame = 0; frame < (spans_frames(pass) ? program_.grid.frames : 1); ++frame) {
            moment.frame = static_cast<float>(frame);
            include(*make(pass.reads, moment, inputs)[pass.reads[0]], program_.grid.tile(),
                    range.row(0));
        }
        return range;
    }

    const ir::Program& program_;
    const cpu::Simd& simd_;
    Storer storer_;
    std::vector<int> wanted_;
    std::shared_ptr<Frame> still_ = std::make_shared<Frame>();

    std::mutex mutex_;  ///< Guards the next two.
    std::map<float, std::weak_ptr<Frame>> frames_;
    std::shared_ptr<Frame> latest_;
};

Passes::Passes(const ir::Program& program, const cpu::Simd& simd, Storer storer)
    : state_(program.passes.empty() ? nullptr
                                    : std::make_unique<State>(program, simd, std::move(storer))) {}

Passes::~Passes() = default;

ir::Moment Passes::with_planes(ir::Moment moment) {
    if (state_) moment.planes = state_->planes_for(moment);
    return moment;
}

}  // namespace texkiln::filters
