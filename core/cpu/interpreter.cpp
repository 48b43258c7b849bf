#include "core/cpu/interpreter.h"

#include <bit>
#include <cmath>
#include <numeric>

#include "core/ir/host.h"
#include "core/ir/octaves.h"

namespace texkiln::cpu {
namespace {

Operand operand_at(const float* values, Shape shape) {
    switch (shape) {
        case Shape::uniform:
        case Shape::columns:
        case Shape::rows: return {values, 1, 0};
        case Shape::rows_spread: return {values, 0, most_lanes};
        case Shape::texels: break;
    }
    return {values, 1, tile_width};
}

/// Values that vary only by row are computed side by side, like one row of a tile.
Area area_of(Shape shape, Area tile) {
    if (shape == Shape::columns) return {tile.columns, 1};
    return shape == Shape::rows ? Area{tile.rows, 1} : tile;
}

}  // namespace

Interpreter::Interpreter(const ir::Program& program, const Simd& simd, NoisePath path)
    : program_(program),
      load_(simd.routines->load),
      schedule_(make_schedule(program, *simd.routines, path)),
      scratch_(schedule_.scratch_size / most_lanes) {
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

void Interpreter::run_tile(std::span<const float> columns, std::span<const float> rows) {
    fill(schedule_.columns, columns, tile_width);
    fill(schedule_.rows, rows, tile_height);
    const Area tile = {static_cast<int>(columns.size()), static_cast<int>(rows.size())};

    for (const Step& step : schedule_.steps) {
        std::array<Operand, std::tuple_size_v<decltype(step.operands)>> operands;
        for (int i = 0; i < step.arity; ++i) {
            operands[i] = operand_at(at(step.operands[i].offset), step.operands[i].shape);
        }
        float* const out = at(step.out.offset);
        const Area area = area_of(step.out.shape, tile);
        switch (step.kind) {
            case Step::Kind::pointwise: step.pointwise(out, operands.data(), area); break;
            case Step::Kind::noise:
                step.noise(out, operands.data(), area, tables_[step.table]);
                break;
            case Step::Kind::load:
                load_(out, operands.data(), area, program_.tables[step.table]);
                break;
            case Step::Kind::fetch: {
                const ir::Plane& plane = *(*moment_->planes)[step.table];
                step.fetch(out, operands.data(), area,
                           {plane.row(0), static_cast<std::uint32_t>(plane.stride()), plane.box(),
                            program_.grid.wraps});
                break;
            }
            case Step::Kind::spread:
                for (int y = 0; y < tile.rows; ++y) {
                    std::fill_n(out + y * most_lanes, most_lanes, *at(step.operands[0].offset + y));
                }
                break;
        }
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
