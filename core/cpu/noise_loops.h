// Runs a noise kernel over a tile, by the general path or the grid path.
#pragma once

#include <array>
#include <tuple>

#include "core/cpu/tile.h"
#include "core/kernels/octave.h"

namespace texkiln::cpu {

template <class L, class Kernel>
class NoiseLoops {
public:
    static NoiseRoutines routines() {
        if constexpr (Kernel::splits && dimensions > 1) return {general, grid};
        return {general, nullptr};
    }

private:
    using F = typename L::F;
    static constexpr int dimensions = Kernel::dimensions;
    using Octave = kernels::Octave<L, dimensions>;

    TEXKILN_INLINE static Octave splat(const kernels::PlacedOctave& placed, bool wraps) {
        Octave octave;
        for (int i = 0; i < dimensions; ++i) {
            const auto& axis = placed.axes[i];
            octave.axes[i] = {axis.frequency, axis.shift,      axis.first,
                              axis.period,    axis.per_period, axis.key};
        }
        octave.wraps = wraps;
        return octave;
    }

    TEXKILN_INLINE static void start(float* out, Area area, F sum) {
        for (int y = 0; y < area.rows; ++y) {
            for (int x = 0; x < area.columns; x += L::count)
                L::store(sum, out + y * tile_width + x);
        }
    }

    static void general(float* __restrict out, const Operand* operands, Area area,
                        const kernels::OctaveTable& table) {
        const kernels::Summation summation = table.summation;
        start(out, area, summation.start);
        for (const kernels::PlacedOctave& placed : table.octaves) {
            const Octave octave = splat(placed, table.wraps);
            const F weight = placed.weight;
            for (int x = 0; x < area.columns; x += L::count) {
                std::array<Operand, 1 + dimensions> in;
                for (int i = 0; i <= dimensions; ++i)
                    in[i] = {operands[i].at(x, 0), 0, operands[i].row_step};
                for (float* sum = out + x; sum < out + area.rows * tile_width; sum += tile_width) {
                    typename Kernel::Point cells;
                    for (int axis = 0; axis < dimensions; ++axis) {
                        cells[axis] = octave.to_cells(axis, L::load(in[1 + axis].values));
                    }
                    const F raw = kernels::sample<Kernel>(octave, cells, L::load(in[0].values));
                    for (Operand& operand : in) operand.values += operand.row_step;
                    L::store(summation.add(L::load(sum), raw, weight), sum);
                }
            }
        }
    }

    /// For one octave, what depends on the row alone.
    template <class Height>
    struct Rows {
        static constexpr int terms = std::tuple_size_v<Height>;

        std::array<std::array<float, tile_height>, terms> heights;
        std::array<float, tile_height> index;  ///< Of the row of cells.
        std::array<int, tile_height> run_end;  ///< The first later row with another index.

        TEXKILN_INLINE Rows(const Octave& octave, const float* offsets, int rows) {
            for (int y = 0; y < rows; y += L::count) {
                const F cells = octave.to_cells(1, L::load(offsets + y));
                L::store(floor(cells), &index[y]);
                const Height height = Kernel::height(cells);
                for (int i = 0; i < terms; ++i) L::store(height[i], &heights[i][y]);
            }
            for (int y = rows - 1, end = rows; y >= 0; --y) {
                if (y + 1 < rows && index[y] != index[y + 1]) end = y + 1;
                run_end[y] = end;
            }
        }

        TEXKILN_INLINE Height height(int y) const {
            Height height;
            for (int i = 0; i < terms; ++i) height[i] = heights[i][y];
            return height;
        }
    };

    static void grid(float* __restrict out, const Operand* operands, Area area,
                     const kernels::OctaveTable& table) {
        const kernels::Summation summation = table.summation;
        start(out, area, summation.start);
        for (const kernels::PlacedOctave& placed : table.octaves) {
            const Octave octave = splat(placed, table.wraps);
            const F weight = placed.weight;
            const Rows<typename Kernel::Height> rows(octave, operands[2].values, area.rows);
            for (int x = 0; x < area.columns; x += L::count) {
                typename Kernel::Point cells;
                for (int axis = 0; axis < dimensions; ++axis) {
                    if (axis == 1) continue;
                    cells[axis] = octave.to_cells(axis, L::load(operands[1 + axis].at(x, 0)));
                }
                const F jitter = L::load(operands[0].at(x, 0));
                for (int y = 0; y < area.rows;) {
                    cells[1] = rows.index[y];
                    const auto row = Kernel::prepare(octave, cells, jitter);
                    const int end = rows.run_end[y];
                    const auto finish_rows = [&](auto add) TEXKILN_INLINE_LAMBDA {
                        for (float* sum = out + y * tile_width + x; y < end;
                             ++y, sum += tile_width) {
                            L::store(add(L::load(sum), Kernel::finish(row, rows.height(y))), sum);
                        }
                    };
                    // A lattice row is so cheap to finish that a test for each would show.
                    if (sizeof row <= 4 * sizeof(F) && summation.fractal == kernels::Fractal::fbm) {
                        finish_rows([&](F sum, F raw) {
                            return kernels::Summation{kernels::Fractal::fbm}.add(sum, raw, weight);
                        });
                    } else {
                        finish_rows([&](F sum, F raw) { return summation.add(sum, raw, weight); });
                    }
                }
            }
        }
    }
};

}  // namespace texkiln::cpu
