// The loops that are compiled once for each instruction set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/cpu/tile.h"
#include "core/image/format.h"
#include "core/ir/op.h"
#include "core/ir/plane.h"

namespace texkiln::cpu {

using LoadRoutine = void (*)(float* out, const Operand* operands, Area area,
                             std::span<const float> table);

struct PlaneView {
    const float* values;
    std::uint32_t stride;
    ir::Box box;
    bool wraps;
};

using FetchRoutine = void (*)(float* out, const Operand* operands, Area area,
                              const PlaneView& plane);

struct Routines {
    PointwiseRoutine (*pointwise)(ir::Op op);
    NoiseRoutines (*noise)(const kernels::NoiseKind& kind);
    PointwiseRoutine copy;
    LoadRoutine load;
    FetchRoutine fetch;
    FetchRoutine fetch_in_rows;

    /// Quantises and interleaves the `channels`, which are whole tiles, into rows that start
    /// `row_bytes` apart. Returns whether every value was finite.
    bool (*pack)(std::span<const float* const> channels, Area area, image::Depth depth,
                 std::uint8_t* out, std::size_t row_bytes);
};

}  // namespace texkiln::cpu
