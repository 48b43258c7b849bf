#include "core/bake/request.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "core/bake/color_lut.h"
#include "core/base/text.h"

namespace texkiln::bake {
namespace {

/// The presets around a formula, whose one output the formula replaces.
constexpr preset::BuiltIn curve_preset = {"lut", R"j({
  "size": [1, 512],
  "nodes": { "x": "(size.x > size.y ? pixel.x : pixel.y) / max(max(size.x, size.y) - 1, 1)" },
  "outputs": { "lut": "x" }
})j"};
constexpr preset::BuiltIn color_preset = {"lut", R"j({
  "nodes": { "input": "#000000", "x": "input" },
  "outputs": { "lut": "x" }
})j"};

preset::Found find_preset(const Request& request) {
    if (!request.formula) return preset::find_preset(request.preset);
    const std::optional<Argument>& size = request.overrides.size;
    const bool is_volume = size && std::ranges::count(lower_case(size->text), 'x') == 2;
    return {(is_volume || names_color_lut(request) ? color_preset : curve_preset).source(), "lut"};
}

}  // namespace

OpenPreset open_preset(const Request& request) {
    const preset::Found found = find_preset(request);
    preset::Preset preset = preset::read_preset(found.source);
    preset.file = found.file;
    if (request.formula) preset.outputs[0].value = preset::parse_formula(request.formula->where);
    const std::optional<preset::Json> replaced = use_lattice_if_wanted(request, preset);
    apply(request.overrides, preset);

    std::optional<std::filesystem::path> sample;
    if (replaced && replaced->is(preset::Json::Kind::object) && replaced->find("file") != nullptr) {
        sample = preset.text_for(*replaced->find("file")).path();
    }
    return {found, std::move(preset), sample};
}

std::vector<std::filesystem::path> files_named_by(const Request& request) {
    compile::Lineage lineage;
    ErrorList ignored;
    try {
        const preset::Found found = find_preset(request);
        lineage.enter(found);
        preset::Preset preset = preset::read_preset(found.source);
        ignored.attempt([&] { apply(request.overrides, preset); });
        compile::make_graph(preset, lineage);
    } catch (const Error&) {
        // The caller has met it already.
    }
    return lineage.files;
}

std::vector<int> chosen_outputs(const Request& request, const compile::Graph& graph) {
    const std::vector<std::string_view> names = names_of(graph.outputs);
    std::vector<int> chosen(request.outputs.empty() ? names.size() : 0);
    std::iota(chosen.begin(), chosen.end(), 0);
    for (const Argument& wanted : request.outputs) {
        const auto index = std::ranges::find(names, wanted.text) - names.begin();
        if (index == std::ssize(names)) {
            throw Error(wanted.where,
                        fmt::format("the preset has no output {}", in_quotes(wanted.text)),
                        suggest_one_of(wanted.text, names));
        }
        if (std::ranges::count(chosen, index) == 0) chosen.push_back(static_cast<int>(index));
    }
    return chosen;
}

}  // namespace texkiln::bake
