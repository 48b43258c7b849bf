#include "core/cpu/interpreter.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "core/ir/host.h"
#include "core/ir/octaves.h"

namespace texkiln::cpu {
namespace {

/// Values that vary only by row are computed side by side, like one row of a tile.
Area area_of(Shape shape, Area tile) {
    if (shape == Shape::columns) return {tile.columns, 1};
    return shape == Shape::rows ? Area{tile.rows, 1} : tile;
}

}  // namespace

Interpreter::Interpreter(const ir::Program& program, const Simd& simd, Path path)
    : program_(program),
      load_(simd.routines->load),
      copy_(simd.routines->copy),
      shares_rows_(path == Path::fastest),
      schedule_(make_schedule(program, *simd.routines, path)),
      scratch_(schedule_.scratch_size / most_lanes),
      level_(scratch_.size()) {
    for (const Place& result : schedule_.results) results_.push_back(at(result.offset));
}

void Interpreter::set_moment(const ir::Moment& moment) {
    if (moment_ == moment) return;
    moment_ = moment;
    const std::vector<double> values = ir::uniform_values(program_, moment);
    for (const auto& [id, offset] : schedule_.uniforms) {
        const float value = program_.code[id].type == ir::Type::word
                                ? std::bit_cast<float>(static_cast<std::uint32_t>(values[id]))
                                : static_cast<float>(values[id]);
        std::fill_n(at(offset), tile_width, value);
    }
    tables_.clear();
    for (const ir::Id id : schedule_.noises) {
        tables_.push_back(ir::place_octaves(program_, program_.code[id], values));
    }
}

/// Spare lanes repeat the last texel, so that they can neither fail nor run long where it does not.
void Interpreter::fill(Place place, std::span<const float> values, int size) {
    float* const first = at(place.offset);
    std::fill(std::ranges::copy(values, first).out, first + size, values.back());
}

Operand Interpreter::operand_at(Place place) {
    const float* const values = at(place.offset);
    switch (place.shape) {
        case Shape::uniform:
        case Shape::columns:
        case Shape::rows: return {values, 1, 0};
        case Shape::rows_spread: return {values, 0, is_level(place) ? 0 : most_lanes};
        case Shape::texels: break;
    }
    return is_level(place) ? Operand{values + level_row, 1, 0} : Operand{values, 1, tile_width};
}

void Interpreter::spread_rows(const Step& step, int rows) {
    const float* const values = at(step.operands[0].offset);
    const bool level =
        shares_rows_ && std::all_of(values, values + rows, [&](float value) {
            return std::bit_cast<std::uint32_t>(value) == std::bit_cast<std::uint32_t>(values[0]);
        });
    set_level(step.out, level);
    for (int y = 0; y < (level ? 1 : rows); ++y) {
        std::fill_n(at(step.out.offset + y * most_lanes), most_lanes, values[y]);
    }
}

void Interpreter::run_step(const Step& step, Area tile) {
    if (step.kind == Step::Kind::spread) return spread_rows(step, tile.rows);

    std::array<Operand, std::tuple_size_v<decltype(step.operands)>> operands;
    bool level = shares_rows_ && step.out.shape == Shape::texels;
    for (int i = 0; i < step.arity; ++i) {
        operands[i] = operand_at(step.operands[i]);
        level = level && operands[i].row_step == 0 && step.operands[i].shape != Shape::rows;
    }
    set_level(step.out, level);
    float* const out = at(step.out.offset + (level ? level_row : 0));
    const Area area = area_of(level ? Shape::columns : step.out.shape, tile);
    switch (step.kind) {
        case Step::Kind::pointwise: return step.pointwise(out, operands.data(), area);
        case Step::Kind::noise: return step.noise(out, operands.data(), area, tables_[step.table]);
        case Step::Kind::load:
            return load_(out, operands.data(), area, program_.tables[step.table]);
        case Step::Kind::fetch: {
            const ir::Plane& plane = *(*moment_->planes)[step.table];
            return step.fetch(out, operands.data(), area,
                              {plane.row(0), static_cast<std::uint32_t>(plane.stride()),
                               plane.box(), program_.grid.wraps});
        }
        case Step::Kind::spread: break;
    }
}

void Interpreter::run_tile(std::span<const float> columns, std::span<const float> rows) {
    fill(schedule_.columns, columns, tile_width);
    fill(schedule_.rows, rows, tile_height);
    const Area tile = {static_cast<int>(columns.size()), static_cast<int>(rows.size())};
    for (const Step& step : schedule_.steps) run_step(step, tile);

    for (const Place& result : schedule_.results) {
        if (!is_level(result)) continue;
        const Operand row = operand_at(result);
        copy_(at(result.offset), &row, tile);
        set_level(result, false);
    }
}

std::vector<std::vector<float>> Interpreter::evaluate(const ir::Moment& moment,
                                                      std::span<const float> columns,
                                                      std::span<const float> rows) {
    std::vector planes(results_.size(), std::vector<float>(columns.size() * rows.size()));
    run(moment, columns, rows, [&](Tiles tiles, int column, int row, Area area) {
        for (std::size_t i = 0; i < tiles.size(); ++i) {
            for (int y = 0; y < area.rows; ++y) {
                std::copy_n(tiles[i] + y * tile_width, area.columns,
                            &planes[i][(row + y) * columns.size() + column]);
            }
        }
    });
    return planes;
}

std::vector<float> indices(int first, int count) {
    std::vector<float> result(count);
    std::iota(result.begin(), result.end(), first);
    return result;
}

std::vector<float> spread(int size, int most) {
    std::vector<float> result = indices(0, std::min(size, most));
    if (size <= most) return result;
    for (float& index : result) index = std::round(index * (size - 1.0) / (most - 1));
    return result;
}

}  // namespace texkiln::cpu
