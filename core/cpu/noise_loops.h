// Runs a noise kernel over a tile, by the general path or the grid path.
#pragma once

#include <array>
#include <bit>
#include <tuple>

#include "core/cpu/tile.h"
#include "core/kernels/octave.h"

namespace texkiln::cpu {

template <class L, class Kernel>
class NoiseLoops {
public:
    static NoiseRoutines routines() {
        if constexpr (dimensions > 1) return {general, grid};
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
        start(out, area, table.summation.start);
        // In the cheapest kernels, the tests of these two settings would show.
        if (kernels::HasLines<Kernel> && dimensions == 2 && !table.wraps &&
            table.summation.fractal == kernels::Fractal::fbm) {
            add_octaves(out, operands, area, table, {kernels::Fractal::fbm}, false);
        } else {
            add_octaves(out, operands, area, table, table.summation, table.wraps);
        }
    }

    TEXKILN_INLINE static void add_octaves(float* __restrict out, const Operand* operands,
                                           Area area, const kernels::OctaveTable& table,
                                           kernels::Summation summation, bool wraps) {
        for (const kernels::PlacedOctave& placed : table.octaves) {
            const Octave octave = splat(placed, wraps);
            for (int x = 0; x < area.columns; x += L::count) {
                std::array<Operand, 1 + dimensions> in;
                for (int i = 0; i <= dimensions; ++i)
                    in[i] = {operands[i].at(x, 0), 0, operands[i].row_step};
                add_to_strip(out + x, in, area.rows, octave, placed.weight, summation);
            }
        }
    }

    /// One octave, down one vector of columns.
    TEXKILN_INLINE static void add_to_strip(float* __restrict out,
                                            const std::array<Operand, 1 + dimensions>& in, int rows,
                                            const Octave& octave, F weight,
                                            kernels::Summation summation) {
        const auto cells_in = [&](int y) TEXKILN_INLINE_LAMBDA {
            typename Kernel::Point cells;
            for (int axis = 0; axis < dimensions; ++axis) {
                cells[axis] = octave.to_cells(axis, L::load(in[1 + axis].at(0, y)));
            }
            return cells;
        };
        const auto added = [&](int y, F raw) TEXKILN_INLINE_LAMBDA {
            return summation.add(L::load(out + y * tile_width), raw, weight);
        };
        const auto store = [&](int y, F sum)
                               TEXKILN_INLINE_LAMBDA { L::store(sum, out + y * tile_width); };

        if constexpr (kernels::HasLines<Kernel>) {
            // A row is one long chain of steps, so two go side by side. The last may be both.
            for (int y = 0; y < rows; y += 2) {
                const int next = std::min(y + 1, rows - 1);
                kernels::Spot<Kernel> first(octave, cells_in(y));
                kernels::Spot<Kernel> second(octave, cells_in(next));
                const F first_sum = added(y, first.value());
                store(next, added(next, second.value()));
                store(y, first_sum);
            }
        } else {
            for (int y = 0; y < rows; ++y) {
                const F jitter = L::load(in[0].at(0, y));
                store(y, added(y, kernels::sample<Kernel>(octave, cells_in(y), jitter)));
            }
        }
    }

    /// For one octave, what depends on the row alone.
    template <class Height>
    struct Rows {
        static constexpr int terms = std::tuple_size_v<Height>;

        std::array<std::array<float, tile_height>, terms> heights;
        std::array<float, tile_height> index;                ///< Of the row of cells.
        std::array<std::array<float, tile_height>, 2> keys;  ///< Of its two lines, as floats' bits.
        std::array<int, tile_height> run_end;  ///< The first later row with another index.

        TEXKILN_INLINE Rows(const Octave& octave, const float* offsets, int rows) {
            for (int y = 0; y < rows; y += L::count) {
                const F cells = octave.to_cells(1, L::load(offsets + y));
                L::store(floor(cells), &index[y]);
                const Height height = Kernel::height(cells);
                for (int i = 0; i < terms; ++i) L::store(height[i], &heights[i][y]);
                if constexpr (kernels::HasLines<Kernel>) {
                    const auto pair = octave.key_pair(1, floor(cells));
                    for (int i = 0; i < 2; ++i) L::store(from_bits(pair[i]), &keys[i][y]);
                }
            }
            for (int y = rows - 1, end = rows; y >= 0; --y) {
                end = y + 1 < rows && index[y] != index[y + 1] ? y + 1 : end;
                run_end[y] = end;
            }
        }

        /// Whether the near line of row `next` is the far line of row `y`.
        TEXKILN_INLINE bool follows(int next, int y) const {
            return index[next] - index[y] == 1 && std::bit_cast<std::uint32_t>(keys[0][next]) ==
                                                      std::bit_cast<std::uint32_t>(keys[1][y]);
        }

        TEXKILN_INLINE Height height(int y) const {
            Height height;
            for (int i = 0; i < terms; ++i) height[i] = heights[i][y];
            return height;
        }
    };

    /// Calls `use(row, first, end)` for each run of a tile's rows that share a row of cells.
    template <class Height, class Use>
    TEXKILN_INLINE static void for_each_run(const Octave& octave, const Rows<Height>& rows,
                                            int count, typename Kernel::Point cells, F jitter,
                                            Use use) {
        if constexpr (kernels::HasLines<Kernel>) {
            const auto column = Kernel::column(octave, cells);
            const auto line = [&](int y, int side) TEXKILN_INLINE_LAMBDA {
                return Kernel::line(column, bits_of(F(rows.keys[side][y])),
                                    rows.index[y] + static_cast<float>(side));
            };
            auto near = line(0, 0);
            for (int y = 0; y < count;) {
                const auto far = line(y, 1);
                const int end = rows.run_end[y];
                use(Kernel::between(near, far), y, end);
                near = end == count || rows.follows(end, y) ? far : line(end, 0);
                y = end;
            }
        } else {
            for (int y = 0; y < count; y = rows.run_end[y]) {
                cells[1] = rows.index[y];
                use(Kernel::prepare(octave, cells, jitter), y, rows.run_end[y]);
            }
        }
    }

    /// Calls `add(y, raw)` for each of `count` rows, having found the next one's cell by then.
    template <class Height, class Add>
    TEXKILN_INLINE static void look_ahead(const typename Kernel::Row& row, const Rows<Height>& rows,
                                          int count, Add add) {
        auto found = Kernel::find(row, rows.height(0));
        for (int y = 0; y < count; ++y) {
            auto next = Kernel::find(row, rows.height(std::min(y + 1, count - 1)));
            add(y, Kernel::value(row, found));
            // Part by part, or GCC would copy it through memory.
            for (int axis = 0; axis < dimensions; ++axis) {
                found.first[axis] = next.first[axis];
                found.offset[axis] = next.offset[axis];
            }
        }
    }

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
                const auto add_rows = [&](const kernels::Summation& how) TEXKILN_INLINE_LAMBDA {
                    for_each_run(octave, rows, area.rows, cells, L::load(operands[0].at(x, 0)),
                                 [&](const auto& row, int y, int end) TEXKILN_INLINE_LAMBDA {
                                     float* sum = out + y * tile_width + x;
                                     do {
                                         L::store(
                                             how.add(L::load(sum),
                                                     Kernel::finish(row, rows.height(y)), weight),
                                             sum);
                                         sum += tile_width;
                                     } while (++y < end);
                                 });
                };
                if constexpr (kernels::HasHalves<Kernel>) {
                    cells[1] = 0.0F;
                    look_ahead(Kernel::prepare(octave, cells, 0.0F), rows, area.rows,
                               [&](int y, F raw) TEXKILN_INLINE_LAMBDA {
                                   float* const sum = out + y * tile_width + x;
                                   L::store(summation.add(L::load(sum), raw, weight), sum);
                               });
                } else if (kernels::HasLines<Kernel> &&
                           summation.fractal == kernels::Fractal::fbm) {
                    // These rows are so cheap to finish that a test for each would show.
                    add_rows({kernels::Fractal::fbm});
                } else {
                    add_rows(summation);
                }
            }
        }
    }
};

}  // namespace texkiln::cpu
