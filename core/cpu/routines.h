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

/// Two operations as one step, which saves storing the value between them. Each is still rounded.
struct Pairing {
    static constexpr bool takes(ir::Op op) {
        return op == ir::Op::add || op == ir::Op::subtract || op == ir::Op::multiply;
    }

    ir::Op inner;  ///< Of the first two operands.
    ir::Op outer;  ///< Of that and the third.
    bool inner_is_first;
};

struct Routines {
    PointwiseRoutine (*pointwise)(ir::Op op);
    PointwiseRoutine (*paired)(Pairing pairing);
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
