// Entry points for libFuzzer. Any input may be refused with an Error; all else is a finding.
// They write no file, and read none outside the working folder.
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "cli/render.h"
#include "core/batch/plan.h"
#include "core/compile/lowering.h"
#include "core/cpu/interpreter.h"
#include "core/filters/passes.h"
#include "core/ir/cost.h"
#include "core/preset/library.h"

namespace texkiln::fuzz {
namespace {

using preset::Json;

/// Gives a fuzzed expression some names to read.
constexpr preset::BuiltIn surroundings = {"surroundings", R"j({
  "origin": [1e9, -3],
  "params": { "k": 3, "tint": "#a03c" },
  "nodes": { "a": { "type": "perlin" }, "wall": { "type": "bricks" }, "v": "vec3(uv, t)" },
  "outputs": { "out": 0 }
})j"};

/// Whether some string in it, or a part after "=", could be a path out of the working folder.
bool may_leave_folder(const Json& json) {
    const std::string_view text = json.text;
    for (const std::string_view part : {std::string_view(json.key), text}) {
        if (part.starts_with('/') || part.find("..") != part.npos) return true;
        const std::size_t value = part.find_first_not_of("= \t\r\n\"", part.find('='));
        if (value != part.npos && part[value] == '/') return true;
    }
    return std::ranges::any_of(json.items, may_leave_folder);
}

/// Much work is no fault, but it would stall the search.
bool is_quick(const ir::Program& program) {
    const auto is_small = [](const ir::PlaneSource& plane) { return plane.box.texels() < 2e4; };
    const auto is_short = [](const ir::Pass& pass) { return is_quick(pass.program); };
    return ir::operations_per_texel(program) < 5e4 &&
           std::ranges::all_of(program.planes, is_small) &&
           std::ranges::all_of(program.passes, is_short);
}

void compile_and_evaluate(preset::Preset& preset) {
    for (int& length : preset.canvas.size) length = std::min(length, 5);
    preset.canvas.frames = std::min(preset.canvas.frames, 2);

    const compile::Graph graph = compile::make_graph(preset);
    compile::Lowering lowering(graph);
    std::vector<nodes::Scalar> results;
    for (int i = 0; i < std::ssize(graph.outputs); ++i) {
        std::ranges::copy(lowering.output(i).parts(), std::back_inserter(results));
    }
    const ir::Program program = lowering.program(results);
    if (!is_quick(program)) return;

    const preset::Canvas& canvas = graph.canvas;
    const cpu::Simd& simd = cpu::simd_named("auto");
    cpu::Interpreter(program, simd)
        .evaluate(filters::Passes(program, simd).with_planes({canvas.seed, canvas.origin}),
                  cpu::indices(0, canvas.size[0]), cpu::indices(0, canvas.size[1]));
}

void try_preset(const std::shared_ptr<const Source>& source) {
    if (may_leave_folder(preset::parse_json(source))) return;
    preset::Preset preset = preset::read_preset(source);
    compile_and_evaluate(preset);
}

void try_expression(const std::shared_ptr<const Source>& source) {
    static const preset::Preset around = preset::read_preset(surroundings.source());
    preset::Preset preset = around;
    preset.outputs[0].value =
        preset::parse_formula({source, 0, static_cast<std::uint32_t>(source->text.size())});
    compile_and_evaluate(preset);
}

void try_manifest(const std::shared_ptr<const Source>& source) {
    const Json json = preset::parse_json(source);
    if (may_leave_folder(json)) return;

    // A link to a file in memory, which fuzz.sh makes, stands in for the manifest.
    constexpr int linked_descriptor = 99;
    static const int file = dup2(memfd_create("manifest", 0), linked_descriptor);
    const std::string& text = source->text;
    if (ftruncate(file, 0) != 0 || pwrite(file, text.data(), text.size(), 0) < 0) std::abort();

    const auto options = [](batch::Settings& job) {
        return cli::job_options(job.request, job.machine, job.depfile);
    };
    const batch::Manifest manifest("manifest.json", {.options = options});
    // Planning a million files is no fault either.
    const auto has_many_frames = [](const Json& job) {
        const Json* const frames = job.is(Json::Kind::object) ? job.find("frames") : nullptr;
        return frames != nullptr && (frames->number > 1000 || frames->text.size() > 2);
    };
    if (manifest.size() > 16 || std::ranges::any_of(json.find("jobs")->items, has_many_frames))
        return;
    for (const batch::PlannedJob& job : batch::make_plan(manifest, {}, /*force=*/false)) {
        if (!job.failure) continue;
        for (const Diagnostic& diagnostic : job.failure->diagnostics) diagnostic.to_string();
    }
}

template <auto attempt>
int run(const char* data, std::size_t size) {
    try {
        attempt(std::make_shared<const Source>(Source{"input", {data, size}}));
    } catch (const Error& error) {
        constexpr std::size_t longest_message = 2000;
        for (const Diagnostic& diagnostic : error.diagnostics()) {
            if (diagnostic.to_string().size() > longest_message) std::abort();
        }
    }
    return 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

/// Most changes of bytes only break the syntax, so half of the time a number becomes an extreme.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    constexpr std::array extremes = {"0",    "-0.0", "1",    "-1",    "2",         "0.5",  "16",
                                     "64",   "1e5",  "1e6",  "1e9",   "-1e9",      "1e15", "3e38",
                                     "1e-3", "1e-6", "1e-9", "1e-45", "4294967295"};
    std::minstd_rand chance(seed);
    std::string text(data, size);
    const std::size_t begin = text.find_first_of("0123456789", chance() % (size + 1));
    if (chance() % 2 == 0 || begin == text.npos) return LLVMFuzzerMutate(data, size, most);
    text.replace(begin, text.find_first_not_of("0123456789.e", begin) - begin,
                 extremes[chance() % extremes.size()]);
    return text.copy(data, most);
}
// NOLINTEND(readability-identifier-naming)

extern "C" int fuzz_preset(const char* data, std::size_t size) {
    return run<try_preset>(data, size);
}

extern "C" int fuzz_expression(const char* data, std::size_t size) {
    return run<try_expression>(data, size);
}

extern "C" int fuzz_manifest(const char* data, std::size_t size) {
    return run<try_manifest>(data, size);
}

}  // namespace texkiln::fuzz
