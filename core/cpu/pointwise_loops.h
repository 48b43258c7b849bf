// Runs a pointwise formula, or a look-up, over a tile.
#pragma once

#include <array>
#include <type_traits>

#include "core/cpu/routines.h"
#include "core/ir/pointwise.h"

namespace texkiln::cpu {

template <class L, class Formula>
[[gnu::flatten]] void pointwise_loop(float* __restrict out, const Operand* operands, Area area) {
    using F = typename L::F;
    constexpr int arity = ir::Signature<Formula>::arity;
    for (int y = 0; y < area.rows; ++y) {
        std::array<Operand, arity> row;
        for (int i = 0; i < arity; ++i) {
            row[i] = {operands[i].at(0, y), operands[i].column_step, 0};
        }
        for (int x = 0; x < area.columns; x += L::count) {
            const auto result = ir::apply(Formula{}, [&]<class T>(T, int i) -> T {
                const F value = L::load(row[i].at(x, 0));
                if constexpr (std::is_same_v<T, F>) {
                    return value;
                } else {
                    return bits_of(value);
                }
            });
            if constexpr (std::is_same_v<decltype(result), const F>) {
                L::store(result, out + y * tile_width + x);
            } else {
                L::store(from_bits(result), out + y * tile_width + x);
            }
        }
    }
}

template <class L>
[[gnu::flatten]] void load_loop(float* __restrict out, Operand position, Area area,
                                std::span<const float> table) {
    const auto fetch = [&](typename L::F index) { return L::gather(table.data(), index); };
    const auto last = static_cast<float>(table.size() - 1);
    for (int y = 0; y < area.rows; ++y) {
        for (int x = 0; x < area.columns; x += L::count) {
            L::store(kernels::look_up(L::load(position.at(x, y)), last, fetch),
                     out + y * tile_width + x);
        }
    }
}

}  // namespace texkiln::cpu
