#include "core/gpu/compute_shader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/gpu/shader_lanes.h"
#include "core/gpu/translator.h"
#include "core/ir/cost.h"
#include "core/kernels/quantise.h"

namespace texkiln::gpu {
namespace {

using ir::Id;

/// llvmpipe silently ends all loops of an invocation after 65,535 turns between them.
constexpr double most_loop_turns = 30000;
constexpr double most_stage_size = 12000;
/// Drivers unroll short loops, which runs faster but compiles slower.
constexpr double most_unrolled_size = 5200;

/// A short shader computes several rows at once, to share its uniforms and its work along x.
int rows_per_invocation(double unrolled_size) {
    int rows = group_height;
    while (rows > 1 && rows * unrolled_size > most_unrolled_size) rows /= 2;
    return rows;
}

constexpr std::string_view frame = R"(#version 430
layout(local_size_x = {group_width}, local_size_y = {group_height}) in;
layout(location = {rectangle}) uniform ivec4 rectangle;
layout(location = {batch}) uniform ivec4 batch;
layout(std140, binding = 0) uniform Table {{ uvec4 tk_table[{rows}]; }};
layout(std430, binding = {status}) buffer Status {{ uint tallies[3]; }};
layout(std430, binding = {carried}) buffer Carried {{ uint carried[]; }};
layout(std430, binding = {entries}) readonly buffer Entries {{ float tk_entries[]; }};
layout(r8ui, binding = 0) writeonly uniform uimageBuffer samples1;
layout(r16ui, binding = 1) writeonly uniform uimageBuffer samples2;
layout(r32ui, binding = 2) writeonly uniform uimageBuffer samples4;

{functions}int compute_texel(ivec2 wanted) {{
    // Spare invocations repeat the last texel, which costs less than a branch.
    ivec2 here = min(wanted, rectangle.zw - 1);
    int area = rectangle.z * rectangle.w;
    int lane = here.y * rectangle.z + here.x;
    ivec2 place = here + rectangle.xy;
    int texel = place.y * batch.z + place.x;
    int one = 1 - (batch.w & 1);  // Which no compiler can know.
    int problem = 0;
{body}    return problem;
}}

void main() {{
    ivec2 first = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, {rows_each});
    int problem = 0;
{calls}    if (problem != 0 || first == ivec2(0)) atomicAdd(tallies[problem], 1u);
}}
)";

/// One more loop, whose result is wrong if the driver has stopped running loops.
constexpr std::string_view loop_canary = R"(    int turns = 1;
    for (int i = 0; i <= one; ++i) turns = turns * 3 + i;
    if (turns != 10) problem = {};
)";

/// What one stage holds so far.
struct Load {
    double size = 0;
    double unrolled_size = 0;
    double loop_turns = 0;
    int table_rows = 0;
    std::set<double> planes;

    void add(const ir::Program& program, Id id) {
        const ir::Cost cost = cost_of(program, program.code[id]);
        size += cost.size;
        unrolled_size += cost.size * cost.repeats;
        loop_turns += cost.loop_turns;
        if (program.code[id].op == ir::Op::noise) table_rows += UniformTable::rows_for(program, id);
        if (program.code[id].op == ir::Op::fetch) planes.insert(program.code[id].number);
        for (const Id operand : shader_operands(program, program.code[id])) {
            const ir::Instruction& read = program.code[operand];
            if (read.is_uniform() && read.op != ir::Op::constant) ++table_rows;
        }
    }

    bool fits() const {
        return size <= most_stage_size && loop_turns <= most_loop_turns &&
               table_rows <= most_table_rows && planes.size() <= most_planes_read;
    }
};

class Writer {
public:
    Writer(const ir::Program& program, std::span<const Store> stores)
        : program_(program), stores_(stores), stage_of_(program.code.size(), everywhere) {}

    ComputeShaders write() {
        cut_into_stages();
        ComputeShaders shaders = {.carried_words = static_cast<int>(slots_.size())};
        for (int stage = 0; stage < std::ssize(plans_); ++stage) {
            shaders.stages.push_back(write_stage(stage));
        }
        return shaders;
    }

private:
    static constexpr int everywhere = -1;  ///< Leaves and uniform values belong to no one stage.

    struct Plan {
        Load load;
        std::vector<Id> code;
        std::vector<std::pair<int, int>> outputs;  ///< A store and one of its channels.
    };

    /// Adds to the last stage, or to a new one if that would overfill it.
    template <class Add>
    Plan& stage_with_room(Add add) {
        Load grown = plans_.back().load;
        add(grown);
        if (!grown.fits() && plans_.back().load.size > 0) plans_.emplace_back();
        add(plans_.back().load);
        return plans_.back();
    }

    void carry_to_last_stage(Id id) {
        const bool earlier = stage_of_[id] != everywhere && stage_of_[id] + 1 < std::ssize(plans_);
        if (earlier) slots_.emplace(id, static_cast<int>(slots_.size()));
    }

    void cut_into_stages() {
        for (Id id = 0; id < program_.code.size(); ++id) {
            const ir::Instruction& instruction = program_.code[id];
            if (instruction.is_uniform() || instruction.arity == 0) continue;
            stage_with_room([&](Load& load) { load.add(program_, id); }).code.push_back(id);
            stage_of_[id] = static_cast<int>(plans_.size()) - 1;
            for (const Id operand : shader_operands(program_, instruction))
                carry_to_last_stage(operand);
        }
        for (int store = 0; store < std::ssize(stores_); ++store) {
            for (int channel = 0; channel < stores_[store].channels; ++channel) {
                const auto add = [](Load& load) {
                    load.size += 15;
                    load.unrolled_size += 15;
                    ++load.table_rows;
                };
                stage_with_room(add).outputs.emplace_back(store, channel);
                carry_to_last_stage(program_.results[stores_[store].first_result + channel]);
            }
        }
    }

    std::string slot(Id id) const {
        return fmt::format("carried[{} * area + lane]", slots_.at(id));
    }

    Term read_outside(Id id) const {
        const ir::Instruction& instruction = program_.code[id];
        if (instruction.op == ir::Op::column) return named<Float>("float(place.x + batch.x)").term;
        if (instruction.op == ir::Op::row) return named<Float>("float(place.y + batch.y)").term;
        const auto word = named<Word>(slot(id));
        return Listing::current().keep(instruction.type == ir::Type::word ? word.term
                                                                          : from_bits(word).term);
    }

    void write_output(Translator& translator, int index, int channel) const {
        const Store& store = stores_[index];
        const Float value(translator.value(program_.results[store.first_result + channel]));
        const Word code = store.depth == image::Depth::u8     ? kernels::unorm_code(value, 255)
                          : store.depth == image::Depth::u16  ? kernels::unorm_code(value, 65535)
                          : store.depth == image::Depth::half ? kernels::half_code(value)
                                                              : bits_of(value);
        std::size_t bytes_before = 0;
        for (const Store& earlier : stores_.first(index)) bytes_before += earlier.texel_bytes();
        const std::size_t size = bytes_per_sample(store.depth);

        Listing& listing = Listing::current();
        listing.statement(
            fmt::format(
                "imageStore(samples{0}, batch.w / {0} * {1} + texel * {2} + {3}, uvec4($));", size,
                bytes_before, store.channels, channel),
            {code.term});
        listing.statement(
            fmt::format("if (($ & 0x7F800000u) == 0x7F800000u) problem = {};", int{not_finite}),
            {bits_of(value).term});
    }

    Stage write_stage(int stage) const {
        const Plan& plan = plans_[stage];
        Listing listing(glsl_430);
        Translator translator(program_, glsl_430, "tk_");
        translator.begin([this](Id id) { return read_outside(id); },
                         plan.load.unrolled_size > most_unrolled_size ? "one" : "");
        for (const Id id : plan.code) {
            translator.translate(id);
            if (!slots_.contains(id)) continue;
            const Term value = translator.value(id);
            const bool is_word = program_.code[id].type == ir::Type::word;
            listing.statement(slot(id) + " = $;", {is_word ? value : bits_of(Float(value)).term});
        }
        for (const auto& [store, channel] : plan.outputs) write_output(translator, store, channel);

        std::string body = listing.print();
        if (plan.load.loop_turns > 100) body += fmt::format(loop_canary, int{loops_cut_short});
        const int rows_each = rows_per_invocation(plan.load.unrolled_size);
        std::string calls;
        for (int row = 0; row < rows_each; ++row) {
            calls += fmt::format(
                "    problem = max(problem, compute_texel(first + ivec2(0, {})));\n", row);
        }
        using namespace fmt::literals;
        return {
            fmt::format(frame, "group_width"_a = group_width,
                        "group_height"_a = group_height / rows_each,
                        "rectangle"_a = int{rectangle_uniform}, "batch"_a = int{batch_uniform},
                        "rows"_a = std::max(translator.table().rows(), 1),
                        "status"_a = int{status_binding}, "carried"_a = int{carried_binding},
                        "entries"_a = int{entries_binding}, "functions"_a = translator.functions(),
                        "body"_a = body, "rows_each"_a = rows_each, "calls"_a = calls),
            translator.table(), translator.planes()};
    }

    const ir::Program& program_;
    std::span<const Store> stores_;
    std::vector<Plan> plans_ = {{}};
    std::vector<int> stage_of_;
    std::map<Id, int> slots_;  ///< Of the values that later stages read.
};

}  // namespace

ComputeShaders write_compute_shaders(const ir::Program& program, std::span<const Store> stores) {
    return Writer(program, stores).write();
}

}  // namespace texkiln::gpu
