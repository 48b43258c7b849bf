#include "core/ir/cut.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/ir/margins.h"

namespace texkiln::ir {
namespace {

/// Reading a plane takes about as long as this many simple operations, and keeps it in memory.
constexpr int least_work_saved = 12;

class Cutter {
public:
    Cutter(const Program& whole, const std::vector<Box>& boxes, Sampling sampling)
        : whole_(whole), planes_(whole.planes), sampling_(sampling) {
        for (std::size_t i = 0; i < planes_.size(); ++i) planes_[i].box = boxes[i];
        if (!planes_.empty()) survey();
    }

    Program cut(std::span<const Id> results) {
        std::vector<Pass> passes = gather(planes_needed_for(results));
        for (Pass& pass : passes) {
            const PlaneSource& first = planes_[pass.makes[0]];
            if (first.input != PlaneSource::no_input) pass.reads = {first.input};
            if (first.filter.kind != Filter::Kind::store) continue;
            std::vector<Id> values;
            values.reserve(pass.makes.size());
            for (const int plane : pass.makes) values.push_back(planes_[plane].value);
            pass.program = extract(values, first.box);
            pass.reads = pass.program.planes_read();
            for (const int plane : pass.makes) offer(plane);
        }
        Program program = extract(results, whole_.grid.image());
        program.passes = std::move(passes);
        return program;
    }

private:
    /// What is known of an instruction or a plane, from all that it depends on.
    struct Descent {
        int level = 0;  ///< How many stores must come before it, one after another.
        bool animated = false;
        int work = 0;  ///< Up to least_work_saved.

        void add(const Descent& other) {
            level = std::max(level, other.level);
            animated = animated || other.animated;
        }
    };

    void survey() {
        for (const Instruction& instruction : whole_.code) {
            Descent descent = {.animated = instruction.op == Op::frame && whole_.grid.frames > 1};
            if (instruction.op == Op::fetch)
                descent = of_plane(static_cast<int>(instruction.number));
            int work = instruction.op == Op::noise ? least_work_saved : 1;
            for (const Id operand : instruction.operands()) {
                descent.add(descents_[operand]);
                work += descents_[operand].work;
            }
            const bool by_texel = (instruction.varies & with_texel) == with_texel;
            descent.work = by_texel ? std::min(work, least_work_saved) : 0;
            descents_.push_back(descent);
        }
        for (int i = 0; i < std::ssize(planes_); ++i) planes_[i].animated = of_plane(i).animated;
    }

    Descent of_plane(int plane) const {
        const PlaneSource& source = planes_[plane];
        if (source.filter.kind == Filter::Kind::store) {
            return {descents_[source.value].level + 1, descents_[source.value].animated};
        }
        if (source.input == PlaneSource::no_input) return {};
        const Descent input = of_plane(source.input);
        return {input.level, input.animated && source.filter.kind != Filter::Kind::range};
    }

    std::vector<int> planes_needed_for(std::span<const Id> results) const {
        const std::vector<Box> boxes = boxes_for(whole_, results);
        std::vector<int> needed;
        for (int i = 0; i < std::ssize(boxes); ++i) {
            if (boxes[i].texels() > 0) needed.push_back(i);
        }
        return needed;
    }

    /// Values that are ready together are stored by one pass, which shares their work. So are the
    /// parts of one filter made together.
    std::vector<Pass> gather(std::vector<int> needed) const {
        std::ranges::stable_sort(needed, {}, [&](int plane) {
            const PlaneSource& source = planes_[plane];
            return std::tuple(of_plane(plane).level, source.filter.kind != Filter::Kind::store);
        });
        std::vector<Pass> passes;
        for (const int plane : needed) {
            const auto key = [&](int of) {
                const PlaneSource& source = planes_[of];
                return std::tuple(source.filter, source.input, source.box, source.animated,
                                  of_plane(of).level);
            };
            const auto shared = std::ranges::find_if(
                passes, [&](const Pass& pass) { return key(pass.makes[0]) == key(plane); });
            (shared == passes.end() ? passes.emplace_back() : *shared).makes.push_back(plane);
        }
        return passes;
    }

    /// Lets later programs read the plane in place of computing its value.
    void offer(int plane) {
        const Id value = planes_[plane].value;
        if (descents_[value].work == least_work_saved) stored_[value] = plane;
    }

    Program extract(std::span<const Id> results, const Box& box) const {
        Program program = {.noises = whole_.noises,
                           .tables = whole_.tables,
                           .sites = whole_.sites,
                           .grid = whole_.grid,
                           .planes = planes_};
        const auto plane_of = [&](Id id) {
            const auto found = stored_.find(id);
            const bool serves = found != stored_.end() && sampling_ == Sampling::at_texels &&
                                planes_[found->second].box.contains(box);
            return serves ? found->second : PlaneSource::no_input;
        };

        std::vector<bool> live(whole_.code.size());
        for (const Id result : results) live[result] = true;
        for (std::size_t id = live.size(); id-- > 0;) {
            if (!live[id] || plane_of(id) != PlaneSource::no_input) continue;
            for (const Id operand : whole_.code[id].operands()) live[operand] = true;
        }

        std::vector<Id> renamed(live.size());
        for (Id id = 0; id < live.size(); ++id) {
            if (!live[id]) continue;
            Instruction copy = whole_.code[id];
            for (int i = 0; i < copy.arity; ++i) copy.slots[i] = renamed[copy.slots[i]];
            const int plane = plane_of(id);
            if (plane != PlaneSource::no_input) copy = read_here(plane, copy.site, program.code);
            renamed[id] = static_cast<Id>(program.code.size());
            program.code.push_back(copy);
        }
        for (const Id result : results) program.results.push_back(renamed[result]);
        return program;
    }

    /// The instruction that reads a plane at the texel being computed. Its operands join `code`.
    static Instruction read_here(int plane, std::uint32_t site, std::vector<Instruction>& code) {
        const auto first = static_cast<Id>(code.size());
        code.insert(code.end(), {{.op = Op::column, .varies = with_column},
                                 {.op = Op::row, .varies = with_row},
                                 {.op = Op::slice, .varies = with_moment}});
        return {.op = Op::fetch,
                .varies = with_texel | with_moment,
                .arity = 3,
                .site = site,
                .slots = {first, first + 1, first + 2},
                .number = 1.0 * plane};
    }

    const Program& whole_;
    std::vector<PlaneSource> planes_;
    Sampling sampling_;
    std::vector<Descent> descents_;
    std::map<Id, int> stored_;
};

}  // namespace

Program cut_program(const Program& whole, std::span<const Id> results, std::span<const Id> others,
                    Sampling sampling) {
    std::vector<Id> all(results.begin(), results.end());
    all.insert(all.end(), others.begin(), others.end());
    return Cutter(whole, boxes_for(whole, all), sampling).cut(results);
}

}  // namespace texkiln::ir
