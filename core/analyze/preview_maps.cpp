#include "core/analyze/preview_maps.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "core/bake/finite.h"
#include "core/base/divide_up.h"
#include "core/base/hot_loop.h"

namespace texkiln::analyze {
namespace {

std::string layer_name(const bake::Job& job, std::int64_t layer) {
    const ir::Moment at = job.moment(layer);
    std::vector<std::string> parts;
    if (job.graph.canvas.frames > 1) parts.push_back(fmt::format("frame {}", at.frame));
    if (job.graph.canvas.size[2] > 1) parts.push_back(fmt::format("slice {}", at.slice));
    return fmt::to_string(fmt::join(parts, ", "));
}

/// Adds a band's texels to the means of the blocks that they lie in.
void add_band(const bake::Region& region, std::array<int, 2> block, const image::Band& band,
              int first_row, Map& map) {
    const auto* next = reinterpret_cast<const float*>(band.bytes.data());
    for (int y = first_row; y < first_row + band.rows; ++y) {
        const int row = y / block[1];
        const int rows = std::min(block[1], region.height - row * block[1]);
        for (int column = 0; column < map.width; ++column) {
            const int columns = std::min(block[0], region.width - column * block[0]);
            const float share = 1.0F / static_cast<float>(rows * columns);
            float* const mean =
                &map.values[(std::size_t{1} * row * map.width + column) * map.channels];
            for (int i = 0; i < columns; ++i) {
                for (int c = 0; c < map.channels; ++c) mean[c] += share * *next++;
            }
        }
    }
}

/// One map for each target.
std::vector<Map> load_layer(const bake::Job& job, bake::BandSource& source, std::int64_t layer,
                            int longest_side) {
    const bake::Region& region = job.region;
    const std::array block = {divide_up(region.width, longest_side),
                              divide_up(region.height, longest_side)};
    const int width = divide_up(region.width, block[0]);
    const int height = divide_up(region.height, block[1]);
    std::vector<Map> maps;
    for (const bake::Target& target : job.targets) {
        maps.push_back(
            {job.name(target), layer_name(job, layer), target.spec.channels, target.spec.color,
             width, height,
             std::vector<float>(std::size_t{1} * width * height * target.spec.channels + 3)});
    }

    // Bands are evaluated a few at a time and added in order, so that threads change no sum.
    constexpr std::int64_t batch = 8;
    std::array<bake::Strip, batch> strips;
    for (std::int64_t first = 0; first < job.bands_per_layer(); first += batch) {
        const std::int64_t count = std::min(batch, job.bands_per_layer() - first);
        std::array<bool, batch> finite = {};
        tbb::parallel_for(std::int64_t{0}, count, [&](std::int64_t i) {
            strips[i].assign(job, layer * job.bands_per_layer() + first + i, false);
            finite[i] = source.fill(strips[i]);
        });
        for (std::int64_t i = 0; i < count; ++i) {
            if (!finite[i]) refuse_not_finite(job, strips[i]);
        }
        tbb::parallel_for(std::size_t{0}, maps.size(), [&](std::size_t k) {
            for (const bake::Strip& strip : std::span(strips).first(count)) {
                add_band(region, block, strip.bands[k], strip.first_row, maps[k]);
            }
        });
    }
    return maps;
}

using Quad = float __attribute__((vector_size(sizeof(Map::Texel))));

/// A float or a Quad, from the start of a texel.
template <class Value>
Value read(const Map& map, int x, int y) {
    Value value;
    std::memcpy(&value, &map.values[(std::size_t{1} * y * map.width + x) * map.channels],
                sizeof value);
    return value;
}

template <class Value>
Value filtered(const Map& map, float u, float v) {
    struct Pair {
        int first, second;
        float weight;
    };
    const auto around = [](float position, int size) {
        const float x = (position - std::floor(position)) * static_cast<float>(size) + 0.5F;
        const int after = static_cast<int>(x);
        return Pair{after > 0 ? after - 1 : size - 1, after < size ? after : 0,
                    x - static_cast<float>(after)};
    };
    const auto mix = [](Value a, Value b, float weight) { return a + weight * (b - a); };
    const Pair x = around(u, map.width);
    const Pair y = around(v, map.height);
    const auto along = [&](int row) {
        return mix(read<Value>(map, x.first, row), read<Value>(map, x.second, row), x.weight);
    };
    return mix(along(y.first), along(y.second), y.weight);
}

/// Without what belongs to the next texel.
Map::Texel texel_of(Quad read, int channels) {
    if (channels == 1) return {read[0], read[0], read[0], 1};
    return {read[0], read[1], channels > 2 ? read[2] : 0, channels > 3 ? read[3] : 1};
}

}  // namespace

Map::Texel Map::at(int x, int y) const {
    return texel_of(read<Quad>(*this, x, y), channels);
}

TEXKILN_HOT_LOOP Map::Texel Map::sample(float u, float v) const {
    return texel_of(filtered<Quad>(*this, u, v), channels);
}

TEXKILN_HOT_LOOP float Map::level(float u, float v) const {
    return filtered<float>(*this, u, v);
}

bake::Job job_for_preview(bake::Request request) {
    request.depth.emplace("--depth", "float");
    return bake::make_job_in_memory(request);
}

std::vector<Map> load_maps(const bake::Job& job, bake::BandSource& source, int most_layers,
                           int longest_side) {
    const std::int64_t count = std::min<std::int64_t>(most_layers, job.layers());
    std::vector<Map> maps(count * job.targets.size());
    for (std::int64_t i = 0; i < count; ++i) {
        const int side = i == 0 ? longest_side : longest_side / 4;
        std::vector<Map> layer = load_layer(job, source, i * job.layers() / count, side);
        for (std::size_t k = 0; k < layer.size(); ++k) maps[k * count + i] = std::move(layer[k]);
    }
    return maps;
}

}  // namespace texkiln::analyze
