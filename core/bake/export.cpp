#include "core/bake/export.h"

#include <fmt/format.h>

#include "core/compile/lowering.h"

namespace texkiln::bake {
namespace {

constexpr std::size_t most_arguments = 100000;

/// In the order that lowering numbers them.
std::vector<gpu::ExportedArgument> arguments_of(const preset::Preset& preset,
                                                const compile::Graph& graph) {
    const preset::Canvas& canvas = graph.canvas;
    std::vector<gpu::ExportedArgument> arguments = {
        {"p",
         canvas.dimensions,
         {},
         fmt::format("The position, with y down. The image is {} by {}, from ({}, {}).",
                     canvas.extent(0), canvas.extent(1), canvas.origin[0], canvas.origin[1])}};
    if (canvas.is_animated()) {
        arguments.push_back(
            {"frame", 1, {}, fmt::format("From 0 to {}; it need not be whole.", canvas.frames)});
    }
    for (std::size_t i = 0; i < graph.params.size(); ++i) {
        const compile::Param& param = graph.params[i];
        if (!param.can_be_live()) continue;
        std::vector<float> parts;
        for (const nodes::Scalar& part : param.value.parts())
            parts.push_back(static_cast<float>(*part.known()));
        arguments.push_back(
            {param.name, param.value.size(), parts,
             (param.value.is_color() ? "Linear RGB. " : "") + preset.params[i].description});
    }
    return arguments;
}

std::vector<std::string> remarks_on(const preset::Preset& preset, const compile::Graph& graph,
                                    const std::string& name) {
    const preset::Canvas& canvas = graph.canvas;
    std::vector<std::string> remarks = {
        fmt::format("The texkiln preset '{}'. {}", name, preset.description),
        fmt::format("Built in: seed {}, and a size of {} for `pixel` and for normals.", canvas.seed,
                    fmt::join(std::span(canvas.size).first(canvas.dimensions), "x"))};
    std::vector<std::string_view> fixed;
    for (const compile::Param& param : graph.params) {
        if (!param.can_be_live()) fixed.emplace_back(param.name);
    }
    if (!fixed.empty()) {
        remarks.push_back(
            fmt::format("Also the params that shape the code: {}.", fmt::join(fixed, ", ")));
    }
    return remarks;
}

void refuse_planes(const ir::Program& program) {
    const auto fetch = std::ranges::find(program.code, ir::Op::fetch, &ir::Instruction::op);
    if (fetch == program.code.end()) return;
    const ir::Site& site = program.sites[fetch->site];
    throw Error(site.span,
                fmt::format("the {} needs a whole picture, so a shader function cannot compute it",
                            *site.owner),
                "bake it to a texture, or choose an --output that does without it");
}

}  // namespace

std::string export_shader(const Request& request, gpu::Language language) {
    const auto [found, preset, sample] = open_preset(request);
    const compile::Graph graph = compile::make_graph(preset);
    compile::Lowering lowering(graph, nodes::Mode::live);

    gpu::Exported exported = {found.name, remarks_on(preset, graph, found.name),
                              arguments_of(preset, graph)};
    const std::vector<int> outputs = chosen_outputs(request, graph);
    if (outputs.size() * exported.arguments.size() > most_arguments) {
        throw Error(fmt::format("the functions would have more than {} arguments between them",
                                most_arguments),
                    "choose fewer with --output");
    }
    std::vector<nodes::Scalar> results;
    for (const int index : outputs) {
        const nodes::Value& value = lowering.output(index);
        const std::string& name = graph.outputs[index].name;
        exported.functions.push_back(
            {name, static_cast<int>(results.size()), value.size(),
             fmt::format("The output '{}': {}.", name,
                         value.is_color() ? "a colour in linear light" : "data")});
        results.insert(results.end(), value.parts().begin(), value.parts().end());
    }
    exported.program = lowering.program(results);
    refuse_planes(exported.program);
    return print_shader(exported, language);
}

}  // namespace texkiln::bake
