// A seam is a jump between the two borders that the field would not make by itself. So we sample
// closely on both sides of each border, and of a texel boundary next to it, along many lines. A
// line counts against the picture if the borders differ by more than the usual step between texels.
// It counts for it if the field has an edge of its own there, as a checker does.
#include "core/bake/seams.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/compile/lowering.h"
#include "core/cpu/interpreter.h"
#include "core/filters/passes.h"

namespace texkiln::bake {
namespace {

constexpr float tolerance = 1.0F / 255;  // Of the field's range, if that is more than 1.
constexpr float allowed_share = 0.05F;
constexpr int time_axis = 3;

/// The samples of one line, in order along the axis.
enum Probe {
    before_start,
    after_start,
    before_second,
    after_second,
    before_last,
    after_last,
    before_end,
    after_end,
    probes,
};

using Line = std::array<float, probes>;

Line probe_positions(const preset::Canvas& canvas, int axis) {
    const auto length = static_cast<float>(axis == time_axis ? canvas.frames : canvas.span(axis));
    const auto start = static_cast<float>(axis == time_axis ? 0 : -canvas.inset());
    const float end = start + length;
    const float gap = std::min(length / 16384, 0.25F);
    const float inward = axis != time_axis && canvas.corners ? 0.5F : 1;  // To a texel boundary.
    Line positions;
    int next = 0;
    for (const float place : {start, start + inward, end - inward, end}) {
        positions[next++] = place - gap;
        positions[next++] = place + gap;
    }
    return positions;
}

/// Samples some values of a preset across its borders.
class Prober {
public:
    Prober(compile::Lowering& lowering, std::span<const nodes::Scalar> values,
           const cpu::Simd& simd)
        : canvas_(lowering.canvas()),
          program_(lowering.program(values, ir::Sampling::anywhere)),
          passes_(program_, simd),
          interpreter_(program_, simd) {}

    /// For each value, its lines across `axis`.
    std::vector<std::vector<Line>> lines_across(int axis);

private:
    auto evaluate(const ir::Moment& moment, std::span<const float> columns,
                  std::span<const float> rows) {
        return interpreter_.evaluate(passes_.with_planes(moment), columns, rows);
    }

    const preset::Canvas& canvas_;
    ir::Program program_;
    filters::Passes passes_;
    cpu::Interpreter interpreter_;
};

std::vector<std::vector<Line>> Prober::lines_across(int axis) {
    const Line positions = probe_positions(canvas_, axis);
    const int most = axis < 2 ? 128 : 16;
    const std::vector<float> columns = cpu::spread(canvas_.size[0], most);
    const std::vector<float> rows = cpu::spread(canvas_.size[1], most);
    const int middle = canvas_.size[2] / 2;
    ir::Moment moment = {
        .seed = canvas_.seed, .origin = canvas_.origin, .slice = static_cast<float>(middle)};

    std::vector<std::vector<Line>> lines;
    const auto keep = [&](const std::vector<std::vector<float>>& planes, std::size_t count,
                          auto place) {
        lines.resize(planes.size(), std::vector<Line>(count));
        for (std::size_t result = 0; result < planes.size(); ++result) {
            for (std::size_t i = 0; i < planes[result].size(); ++i) {
                const auto [line, probe] = place(i);
                lines[result][line][probe] = planes[result][i];
            }
        }
    };
    if (axis == 0) {
        keep(evaluate(moment, positions, rows), rows.size(),
             [](std::size_t i) { return std::pair(i / probes, i % probes); });
    } else if (axis == 1) {
        keep(evaluate(moment, columns, positions), columns.size(),
             [&](std::size_t i) { return std::pair(i % columns.size(), i / columns.size()); });
    } else {
        for (int probe = 0; probe < probes; ++probe) {
            (axis == time_axis ? moment.frame : moment.slice) = positions[probe];
            keep(evaluate(moment, columns, rows), columns.size() * rows.size(),
                 [&](std::size_t i) { return std::pair(i, probe); });
        }
    }
    return lines;
}

bool has_seam(const std::vector<Line>& lines) {
    const auto jump = [](const Line& line, Probe a, Probe b) {
        return std::abs(line[a] - line[b]);
    };
    const auto count = static_cast<float>(lines.size());
    float grain = 0;
    float largest = 1;
    for (const Line& line : lines) {
        grain +=
            std::max(jump(line, before_second, after_second), jump(line, before_last, after_last));
        largest = std::max({largest, std::abs(line[after_start]), std::abs(line[before_end])});
    }
    const float visible = tolerance * largest + 4 * grain / count;

    float evidence = 0;
    for (const Line& line : lines) {
        if (jump(line, after_start, before_end) > visible) evidence += 1;
        for (const Probe before : {before_start, before_second, before_last, before_end}) {
            if (jump(line, before, static_cast<Probe>(before + 1)) > visible) evidence -= 1;
        }
    }
    return evidence > allowed_share * count;
}

/// Follows nodes with a seam from the output towards the inputs, to the first that has one.
const compile::GraphNode* find_culprit(const Job& job, const Target& target, int axis,
                                       compile::Lowering& lowering, const cpu::Simd& simd) {
    const auto is_seamed = [&](int node) {
        std::vector<nodes::Scalar> parts;
        for (const nodes::Value& result : lowering.node(node))
            std::ranges::copy(result.parts(), std::back_inserter(parts));
        return std::ranges::any_of(Prober(lowering, parts, simd).lines_across(axis), has_seam);
    };
    const compile::GraphNode* culprit = nullptr;
    std::vector<int> reads = job.graph.nodes_in(job.graph.outputs[target.output].value);
    for (int steps = 0; steps < 100; ++steps) {
        const auto next = std::ranges::find_if(reads, is_seamed);
        if (next == reads.end()) break;
        culprit = &job.graph.nodes[*next];
        reads = culprit->reads;
    }
    return culprit;
}

Error seam_error(const Job& job, const Target& target, int axis, const compile::GraphNode* node) {
    const preset::Output& output = job.graph.outputs[target.output];
    const std::string subject = node != nullptr ? "the node " + in_quotes(node->name)
                                                : "the output " + in_quotes(output.name);
    const Span& where = node != nullptr ? node->name_span : output.name_span;
    if (axis == time_axis) {
        return {where, fmt::format("{} does not loop, but the preset says 'loop'", subject),
                "make it the same at t = 1 as at t = 0, or remove 'loop'"};
    }
    return {
        where,
        fmt::format("{} does not tile along {}, but the preset says 'tile'", subject, "xyz"[axis]),
        "use whole numbers of waves and repeats, and turns of 90 degrees, or remove 'tile'"};
}

std::optional<Error> find_seam(const Job& job, const preset::Canvas& canvas,
                               const cpu::Simd& simd) {
    compile::Lowering lowering(job.graph, canvas, nodes::Mode::bake);
    std::vector<nodes::Scalar> values;
    std::vector<const Target*> owners;
    for (const Target& target : job.targets) {
        const nodes::Value& output = lowering.output(target.output);
        const nodes::Value seen =
            output.is_color() && is_integer(target.spec.depth) ? to_srgb(output) : output;
        std::ranges::copy(seen.parts(), std::back_inserter(values));
        owners.resize(values.size(), &target);
    }

    Prober prober(lowering, values, simd);
    for (int axis = 0; axis <= time_axis; ++axis) {
        const bool repeats = axis == time_axis ? canvas.loop && canvas.frames > 1
                                               : canvas.tile && canvas.size[axis] > 1;
        if (!repeats) continue;
        const std::vector<std::vector<Line>> lines = prober.lines_across(axis);
        const auto seamed = std::ranges::find_if(lines, has_seam);
        if (seamed == lines.end()) continue;
        const Target& target = *owners[seamed - lines.begin()];
        return seam_error(job, target, axis, find_culprit(job, target, axis, lowering, simd));
    }
    return std::nullopt;
}

/// The same extent with fewer texels, or the same canvas if it has few.
preset::Canvas miniature_of(preset::Canvas canvas) {
    const int most = canvas.dimensions == 2 ? 128 : 32;
    const int longest = std::ranges::max(canvas.size);
    if (longest <= most) return canvas;
    canvas.given_extent = {canvas.extent(0), canvas.extent(1), canvas.extent(2)};
    for (int& side : canvas.size) side = std::max(side * most / longest, std::min(side, 4));
    return canvas;
}

}  // namespace

void check_seams(const Job& job, const cpu::Simd& simd) {
    preset::Canvas canvas = job.graph.canvas;
    if (!canvas.tile && !canvas.loop) return;
    canvas.samples = 1;
    // Planes cost as much as the render, but look the same at any size. So a miniature clears
    // nearly every preset, and only what it finds needs a second look.
    const bool suspect = job.program.passes.empty() || find_seam(job, miniature_of(canvas), simd);
    if (!suspect) return;
    if (const std::optional<Error> seam = find_seam(job, canvas, simd)) throw Error(*seam);
}

}  // namespace texkiln::bake
