#include "tests/bench/fastnoise.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/base/error.h"

namespace texkiln::bench {
namespace {

/// FastSIMD's feature sets. Its own choice stands where we have no like of it.
unsigned features_for(std::string_view simd) {
    return simd == "avx2" ? 0x3FEU : simd == "avx512" ? 0x3FFEU : ~0U;
}

void require(bool done, std::string_view what) {
    if (!done) throw Error(fmt::format("FastNoise2 refused '{}'", what), "use version 1.1.1");
}

}  // namespace

template <class Result, class... Arguments>
Result FastNoise::call(const char* function, Arguments... arguments) const {
    void* const address = dlsym(library_, function);
    require(address != nullptr, function);
    return reinterpret_cast<Result (*)(Arguments...)>(address)(arguments...);
}

FastNoise::FastNoise(const std::string& path, std::string_view simd)
    : library_(dlopen(path.c_str(), RTLD_NOW)), features_(features_for(simd)) {
    if (library_ == nullptr) throw Error(dlerror());
    const auto active = call<unsigned>("fnGetActiveFeatureSet", make("Perlin").get());
    require(features_ == ~0U || active == features_, simd);
}

FastNoise::Node FastNoise::make(std::string_view type) const {
    const int count = call<int>("fnGetMetadataCount");
    int id = 0;
    while (id < count && call<const char*>("fnGetMetadataName", id) != type) ++id;
    require(id < count, type);
    return {call<void*>("fnNewFromMetadata", id, features_),
            [this](void* node) { call<void>("fnDeleteNodeRef", node); }};
}

int FastNoise::find(const Node& node, const std::string& family, std::string_view name) const {
    const int id = call<int>("fnGetMetadataID", node.get());
    const std::string prefix = "fnGetMetadata" + family;
    int index = call<int>((prefix + "Count").c_str(), id) - 1;
    while (index >= 0 && call<const char*>((prefix + "Name").c_str(), id, index) != name) --index;
    return index;
}

void FastNoise::set(const Node& node, std::string_view variable, float value) const {
    const int index = find(node, "Variable", variable);
    require(index >= 0
                ? call<bool>("fnSetVariableFloat", node.get(), index, value)
                : call<bool>("fnSetHybridFloat", node.get(), find(node, "Hybrid", variable), value),
            variable);
}

void FastNoise::set(const Node& node, std::string_view variable, int value) const {
    require(call<bool>("fnSetVariableIntEnum", node.get(), find(node, "Variable", variable), value),
            variable);
}

void FastNoise::set_source(const Node& node, const Node& source) const {
    require(call<bool>("fnSetNodeLookup", node.get(), 0, source.get()), "Source");
}

void FastNoise::generate(const Node& node, float* out, std::array<int, 4> size, int seed) const {
    const auto [x, y, z, w] = size;
    float* const no_range = nullptr;
    if (z == 0) {
        generate_rows(node, out, x, 0, y, seed);
    } else if (w == 0) {
        call<void>("fnGenUniformGrid3D", node.get(), out, 0.F, 0.F, 0.F, x, y, z, 1.F, 1.F, 1.F,
                   seed, no_range);
    } else {
        call<void>("fnGenUniformGrid4D", node.get(), out, 0.F, 0.F, 0.F, 0.F, x, y, z, w, 1.F, 1.F,
                   1.F, 1.F, seed, no_range);
    }
}

void FastNoise::generate_rows(const Node& node, float* out, int width, int top, int rows,
                              int seed) const {
    call<void>("fnGenUniformGrid2D", node.get(), out, 0.F, static_cast<float>(top), width, rows,
               1.F, 1.F, seed, static_cast<float*>(nullptr));
}

void FastNoise::generate_tiling(const Node& node, float* out, int width, int height,
                                int seed) const {
    call<void>("fnGenTileable2D", node.get(), out, width, height, 1.F, 1.F, seed,
               static_cast<float*>(nullptr));
}

}  // namespace texkiln::bench
