// Writes the compute shaders that run a program and store its results as a file's samples.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/gpu/uniform_table.h"
#include "core/image/format.h"
#include "core/ir/program.h"

namespace texkiln::gpu {

/// Some results, interleaved at one depth. The stores of a batch lie one after another, each with
/// room for the batch's texels rounded up to a multiple of four.
struct Store {
    int first_result;
    int channels;
    image::Depth depth;

    std::size_t texel_bytes() const { return bytes_per_sample(depth) * channels; }
};

constexpr int group_width = 32;
constexpr int group_height = 8;
constexpr int most_table_rows = 1024;  ///< The 16 KiB that every driver allows a uniform block.
constexpr std::size_t most_planes_read = 16;  ///< The texture units that every driver has.

/// The locations of the two ivec4 uniforms.
enum Uniform {
    rectangle_uniform,  ///< This dispatch's x, y, width and height, within the batch.
    batch_uniform,      ///< The batch's x, y and width in the image, and its rounded texel count.
};

enum StorageBinding { status_binding, carried_binding, entries_binding };

/// The counts in the status buffer. Each dispatch adds 1 to the first, unless it has a problem.
enum Tally { dispatches_done, not_finite, loops_cut_short };
using Status = std::array<std::uint32_t, 3>;

struct Stage {
    std::string source;
    UniformTable table;
    std::vector<int> planes;  ///< By texture unit.
};

/// A large program is cut into stages, which run in turn over each rectangle. That keeps each
/// shader quick to compile, and within the limits on uniforms and on loops.
struct ComputeShaders {
    std::vector<Stage> stages;
    int carried_words = 0;  ///< For each texel of a dispatch, from one stage to later ones.
};

/// The program must outlive the result.
ComputeShaders write_compute_shaders(const ir::Program& program, std::span<const Store> stores);

}  // namespace texkiln::gpu
