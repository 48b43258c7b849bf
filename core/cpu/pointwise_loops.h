// Runs a pointwise formula, or a look-up, over a tile.
#pragma once

#include <array>
#include <type_traits>

#include "core/cpu/routines.h"
#include "core/ir/pointwise.h"

namespace texkiln::cpu {

/// Stores `compute(fetch)` for each vector, where `fetch(i)` loads operand i. `out` may be one of
/// the operands.
template <class L, int Arity, class Compute>
TEXKILN_INLINE void for_each_vector(float* out, const Operand* given, Area area, Compute compute) {
    std::array<Operand, Arity> operands;
    bool dense = area.columns == tile_width && L::count > 1;
    for (int i = 0; i < Arity; ++i) {
        operands[i] = given[i];
        dense = dense && operands[i].column_step == 1;
    }
    const auto next_row = [&] {
        for (Operand& operand : operands) operand.values += operand.row_step;
        out += tile_width;
    };
    // For a short formula, stepping the addresses would cost as much as the arithmetic.
    for (int y = 0; y < area.rows && dense; ++y, next_row()) {
#pragma GCC unroll 4
        for (int x = 0; x < tile_width; x += L::count) {
            L::store(compute([&](int i) { return L::load(operands[i].values + x); }), out + x);
        }
    }
    for (int y = 0; y < area.rows && !dense; ++y, next_row()) {
        for (int x = 0; x < area.columns; x += L::count) {
            L::store(compute([&](int i) { return L::load(operands[i].at(x, 0)); }), out + x);
        }
    }
}

template <class L, class Formula>
[[gnu::flatten]] void pointwise_loop(float* out, const Operand* operands, Area area) {
    using F = typename L::F;
    for_each_vector<L, ir::Signature<Formula>::arity>(out, operands, area, [](auto fetch) {
        const auto result = ir::apply(Formula{}, [&]<class T>(T, int i) -> T {
            if constexpr (std::is_same_v<T, F>) {
                return fetch(i);
            } else {
                return bits_of(fetch(i));
            }
        });
        if constexpr (std::is_same_v<decltype(result), const F>) {
            return result;
        } else {
            return from_bits(result);
        }
    });
}

template <class L>
[[gnu::flatten]] void load_loop(float* out, const Operand* operands, Area area,
                                std::span<const float> table) {
    const auto entry = [table](typename L::F index) { return L::gather(table.data(), index); };
    const auto last = static_cast<float>(table.size() - 1);
    for_each_vector<L, 3>(out, operands, area, [&](auto fetch) {
        const typename L::F position = fetch(0) + fetch(1);
        const auto anywhere = [&] { return kernels::look_up(position, last, entry); };
        if constexpr (L::count == 1) {
            return anywhere() + fetch(2);
        } else {
            return L::gather_near(table, position, anywhere) + fetch(2);
        }
    });
}

}  // namespace texkiln::cpu
