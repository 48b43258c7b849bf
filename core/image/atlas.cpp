#include "core/image/atlas.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace texkiln::image {
namespace {

constexpr std::size_t band_bytes = 1 << 18;

class AtlasWriter final : public Writer {
public:
    AtlasWriter(const std::filesystem::path& path, const FileSpec& cell, Atlas atlas)
        : cell_(cell),
          atlas_(atlas),
          spec_(atlas.file_for(cell)),
          file_(open_writer(path, spec_)),
          shelf_(spec_.row_bytes() * cell.height) {}

    void encode(Band& /*band*/) const override {}

    void append(const Band& band) override {
        const int cells = Atlas::cells_of(cell_);
        const auto index = static_cast<int>(band.first_row / cell_.height % cells);
        const auto top = static_cast<int>(band.first_row % cell_.height);
        const int column = index % atlas_.columns;
        for (int y = 0; y < band.rows; ++y) {
            std::memcpy(&shelf_[(top + y) * spec_.row_bytes() + column * cell_.row_bytes()],
                        band.bytes.data() + y * cell_.row_bytes(), cell_.row_bytes());
        }
        if (top + band.rows < cell_.height) return;
        if (index + 1 == cells) {
            for (int row = index / atlas_.columns; row < atlas_.rows; ++row) pass_shelf_on();
        } else if (column + 1 == atlas_.columns) {
            pass_shelf_on();
        }
    }

    std::uint64_t finish() override { return file_->finish(); }
    void commit() override { file_->commit(); }

private:
    void pass_shelf_on() {
        const int rows =
            static_cast<int>(std::max<std::size_t>(band_bytes / spec_.row_bytes() / 32, 1)) * 32;
        for (int y = 0; y < cell_.height; y += rows) {
            band_.first_row = next_row_;
            band_.rows = std::min(rows, cell_.height - y);
            band_.bytes.resize(band_.rows * spec_.row_bytes());
            std::memcpy(band_.bytes.data(), &shelf_[y * spec_.row_bytes()], band_.bytes.size());
            file_->encode(band_);
            file_->append(band_);
            next_row_ += band_.rows;
        }
        std::ranges::fill(shelf_, 0);
    }

    FileSpec cell_;
    Atlas atlas_;
    FileSpec spec_;
    std::unique_ptr<Writer> file_;
    std::vector<std::uint8_t> shelf_;  ///< One row of cells.
    Band band_;
    std::int64_t next_row_ = 0;
};

}  // namespace

Atlas Atlas::fitting(int cells) {
    int side = 1;
    while (side * side < cells) ++side;
    for (int columns = side; columns * columns <= 4 * cells; ++columns) {
        if (cells % columns == 0) return {columns, cells / columns};
    }
    return {side, (cells + side - 1) / side};
}

FileSpec Atlas::file_for(const FileSpec& cell) const {
    FileSpec file = cell;
    file.width *= columns;
    file.height *= rows;
    (cell.slices > 1 ? file.slices : file.frames) = 1;
    return file;
}

std::unique_ptr<Writer> open_atlas(const std::filesystem::path& path, const FileSpec& cell,
                                   Atlas atlas) {
    return std::make_unique<AtlasWriter>(path, cell, atlas);
}

}  // namespace texkiln::image
