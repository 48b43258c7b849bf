// Runs a program over tiles, one operation at a time.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

#include "core/cpu/schedule.h"
#include "core/cpu/simd.h"

namespace texkiln::cpu {

/// One thread's means to run a program, which must outlive it.
class Interpreter {
public:
    /// For each of the program's results, a tile of values. Valid until the next run.
    using Tiles = std::span<const float* const>;

    Interpreter(const ir::Program& program, const Simd& simd, Path path = Path::fastest);
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    /// Evaluates the texels where the given `columns` and `rows` cross; neither need be whole or in
    /// order. Calls `use(tiles, column, row, area)` for each tile, with its place in the lists.
    template <class Use>
    void run(const ir::Moment& moment, std::span<const float> columns, std::span<const float> rows,
             Use&& use) {
        set_moment(moment);
        for (int y = 0; y < std::ssize(rows); y += tile_height) {
            for (int x = 0; x < std::ssize(columns); x += tile_width) {
                const Area area = {std::min(tile_width, static_cast<int>(columns.size()) - x),
                                   std::min(tile_height, static_cast<int>(rows.size()) - y)};
                run_tile(columns.subspan(x, area.columns), rows.subspan(y, area.rows));
                use(Tiles(results_), x, y, area);
            }
        }
    }

    /// As run, but returns each result's values row by row.
    std::vector<std::vector<float>> evaluate(const ir::Moment& moment,
                                             std::span<const float> columns,
                                             std::span<const float> rows);

private:
    struct alignas(64) Vector {
        std::array<float, most_lanes> lanes;
    };

    void set_moment(const ir::Moment& moment);
    void run_tile(std::span<const float> columns, std::span<const float> rows);
    void run_step(const Step& step, Area tile);
    void spread_rows(const Step& step, int rows);
    Operand operand_at(Place place);
    void fill(Place place, std::span<const float> values, int size);
    float* at(int offset) { return scratch_.front().lanes.data() + offset; }

    /// A value is level in a tile where it turns out the same in every row, as what belongs to a
    /// pattern's cell mostly does. All that follows from level values is computed for one row.
    bool is_level(Place place) const { return level_[place.offset / most_lanes] != 0; }
    void set_level(Place place, bool level) { level_[place.offset / most_lanes] = level ? 1 : 0; }

    const ir::Program& program_;
    LoadRoutine load_;
    PointwiseRoutine copy_;
    bool shares_rows_;
    Schedule schedule_;
    std::vector<Vector> scratch_;
    std::vector<std::uint8_t> level_;
    std::vector<const float*> results_;
    std::vector<kernels::OctaveTable> tables_;
    std::optional<ir::Moment> moment_;
};

/// `count` whole numbers from `first`, as columns or rows to evaluate.
std::vector<float> indices(int first, int count);

/// At most `most` whole numbers, spread evenly from 0 to `size` - 1.
std::vector<float> spread(int size, int most);

}  // namespace texkiln::cpu
