#include "core/cpu/schedule.h"

#include <limits>
#include <map>
#include <optional>

namespace texkiln::cpu {
namespace {

using ir::Id;

int floats_in(Shape shape) {
    switch (shape) {
        case Shape::uniform:
        case Shape::columns: return tile_width;
        case Shape::rows: return tile_height;
        case Shape::rows_spread: return tile_height * most_lanes;
        case Shape::texels: break;
    }
    return level_row + tile_width;
}

Shape shape_of(const ir::Instruction& instruction) {
    if ((instruction.varies & ir::with_column) == 0) {
        return instruction.is_uniform() ? Shape::uniform : Shape::rows;
    }
    return (instruction.varies & ir::with_row) == 0 ? Shape::columns : Shape::texels;
}

class Scheduler {
public:
    Scheduler(const ir::Program& program, const Routines& routines, Path path)
        : program_(program), routines_(routines), path_(path), values_(program.code.size()) {}

    Schedule run() {
        if (path_ == Path::fastest) pair_up();
        for (Id id = 0; id < program_.code.size(); ++id) {
            for (const Id operand : operands_of(id)) values_[operand].last_use = id;
        }
        for (const Id result : program_.results) values_[result].last_use = never;

        schedule_.columns = allocate(Shape::columns);
        schedule_.rows = allocate(Shape::rows);
        for (Id id = 0; id < program_.code.size(); ++id) add(id);
        for (const Id result : program_.results) schedule_.results.push_back(whole_tile(result));
        return std::move(schedule_);
    }

private:
    static constexpr Id never = std::numeric_limits<Id>::max();

    struct Value {
        std::optional<Place> place;
        std::optional<Place> spread;
        Id last_use = 0;
        std::optional<Id> inner;  ///< The operand that its step computes too.
        bool is_inner = false;
    };

    /// Joins arithmetic on texels to the arithmetic that alone uses it.
    void pair_up() {
        std::vector<int> uses(values_.size());
        for (const Id result : program_.results) ++uses[result];
        for (const ir::Instruction& instruction : program_.code) {
            for (const Id operand : instruction.operands()) ++uses[operand];
        }
        const auto is_free = [&](Id id) {
            const ir::Instruction& instruction = program_.code[id];
            return Pairing::takes(instruction.op) && shape_of(instruction) == Shape::texels &&
                   !values_[id].inner;
        };
        for (Id id = 0; id < program_.code.size(); ++id) {
            for (const Id operand : program_.code[id].operands()) {
                if (!is_free(id) || !is_free(operand) || uses[operand] > 1) continue;
                values_[id].inner = operand;
                values_[operand].is_inner = true;
            }
        }
    }

    /// What the step that computes the value reads.
    std::vector<Id> operands_of(Id id) const {
        const std::span<const Id> own = program_.code[id].operands();
        const std::optional<Id> inner = values_[id].inner;
        if (!inner) return {own.begin(), own.end()};
        const auto& first = program_.code[*inner].slots;
        return {first[0], first[1], own[own[0] == *inner ? 1 : 0]};
    }

    /// Takes the place freed last, which is the likeliest to be in cache.
    Place allocate(Shape shape) {
        std::vector<Place>& free = free_[shape];
        if (free.empty()) {
            schedule_.scratch_size += floats_in(shape);
            return {shape, schedule_.scratch_size - floats_in(shape)};
        }
        const Place place = free.back();
        free.pop_back();
        return place;
    }

    void release(std::optional<Place>& place) {
        if (place && place->shape != Shape::uniform) free_[place->shape].push_back(*place);
        place.reset();
    }

    /// Where a step that makes the shape `user` finds the value.
    Place read(Id id, Shape user) {
        Value& value = values_[id];
        if (!value.place) {
            value.place = allocate(Shape::uniform);
            schedule_.uniforms.push_back({id, value.place->offset});
        }
        if (value.place->shape != Shape::rows || user != Shape::texels) return *value.place;
        if (!value.spread) {
            value.spread = allocate(Shape::rows_spread);
            schedule_.steps.push_back({.kind = Step::Kind::spread,
                                       .out = *value.spread,
                                       .arity = 1,
                                       .operands = {*value.place}});
        }
        return *value.spread;
    }

    Place whole_tile(Id id) {
        const Place place = read(id, Shape::texels);
        if (place.shape == Shape::texels) return place;
        const Place tile = allocate(Shape::texels);
        schedule_.steps.push_back(
            {.pointwise = routines_.copy, .out = tile, .arity = 1, .operands = {place}});
        return tile;
    }

    void add(Id id) {
        const ir::Instruction& instruction = program_.code[id];
        if (instruction.is_uniform() || values_[id].is_inner) return;
        if (instruction.arity == 0) {
            values_[id].place = instruction.op == ir::Op::row ? schedule_.rows : schedule_.columns;
            values_[id].last_use = never;  // Another instruction may name the same leaf.
            return;
        }
        Step step = instruction.op == ir::Op::noise ? noise_step(id) : pointwise_step(id);
        // Other steps may write over an operand that they have finished with. A noise reads its own
        // again for each octave.
        const bool in_place = step.kind != Step::Kind::noise;
        if (!in_place) step.out = allocate(shape_of(instruction));
        for (const Id operand : operands_of(id)) {
            if (values_[operand].last_use != id) continue;
            release(values_[operand].place);
            release(values_[operand].spread);
        }
        if (in_place) step.out = allocate(shape_of(instruction));
        values_[id].place = step.out;
        schedule_.steps.push_back(step);
    }

    Step pointwise_step(Id id) {
        const ir::Instruction& instruction = program_.code[id];
        const auto table = static_cast<int>(instruction.number);
        Step step =
            instruction.op == ir::Op::load ? Step{.kind = Step::Kind::load, .table = table}
            : instruction.op == ir::Op::fetch
                ? Step{.kind = Step::Kind::fetch, .fetch = fetcher(instruction), .table = table}
                : Step{.pointwise = formula(id)};
        for (const Id operand : operands_of(id)) {
            step.operands[step.arity++] = read(operand, shape_of(instruction));
        }
        return step;
    }

    PointwiseRoutine formula(Id id) const {
        const ir::Instruction& outer = program_.code[id];
        const std::optional<Id> inner = values_[id].inner;
        if (!inner) return routines_.pointwise(outer.op);
        return routines_.paired({program_.code[*inner].op, outer.op, outer.slots[0] == *inner});
    }

    FetchRoutine fetcher(const ir::Instruction& fetch) const {
        const auto shape = [&](int operand) {
            return shape_of(program_.code[fetch.slots[operand]]);
        };
        const bool in_rows = path_ == Path::fastest && shape(0) == Shape::columns &&
                             shape(1) == Shape::rows && shape(2) == Shape::uniform;
        return in_rows ? routines_.fetch_in_rows : routines_.fetch;
    }

    Step noise_step(Id id) {
        const ir::Instruction& instruction = program_.code[id];
        const kernels::NoiseKind& kind = program_.noise_of(instruction).kind;
        const NoiseRoutines noise = routines_.noise(kind);
        const bool grid = path_ == Path::fastest && noise.grid != nullptr &&
                          shape_of(instruction) == Shape::texels &&
                          program_.lies_in_rows(instruction);
        Step step = {.kind = Step::Kind::noise,
                     .noise = grid ? noise.grid : noise.general,
                     .table = static_cast<int>(schedule_.noises.size())};
        for (const Id operand : program_.sampled_operands(instruction)) {
            step.operands[step.arity++] = read(operand, grid ? Shape::rows : shape_of(instruction));
        }
        schedule_.noises.push_back(id);
        return step;
    }

    const ir::Program& program_;
    const Routines& routines_;
    Path path_;
    std::vector<Value> values_;
    std::map<Shape, std::vector<Place>> free_;
    Schedule schedule_;
};

}  // namespace

Schedule make_schedule(const ir::Program& program, const Routines& routines, Path path) {
    return Scheduler(program, routines, path).run();
}

}  // namespace texkiln::cpu
