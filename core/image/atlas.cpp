#include "core/image/atlas.h"

#include <algorithm>
#include <cstring>
#include <deque>

#include "core/base/divide_up.h"
#include "core/image/band_queue.h"

namespace texkiln::image {
namespace {

class AtlasWriter final : public Writer {
public:
    AtlasWriter(const std::filesystem::path& path, const FileSpec& cell, Atlas atlas)
        : cell_(cell),
          atlas_(atlas),
          spec_(atlas.file_for(cell)),
          file_(open_writer(path, spec_)),
          queue_(*file_, cell.threads) {}

    void encode(Band& /*band*/) const override {}

    void append(const Band& band) override {
        const int cells = Atlas::cells_of(cell_);
        const auto [layer, top] = std::div(band.first_row, std::int64_t{cell_.height});
        const auto index = static_cast<int>(layer % cells);
        const int column = index % atlas_.columns;
        const std::int64_t sheet = layer / cells * spec_.height;
        const std::int64_t shelf = sheet + std::int64_t{index / atlas_.columns} * cell_.height;
        for (int i = 0; i < band.rows; ++i) {
            const std::int64_t y = atlas_.upward ? cell_.height - 1 - (top + i) : top + i;
            std::memcpy(row(shelf + y) + column * cell_.row_bytes(),
                        band.bytes.data() + i * cell_.row_bytes(), cell_.row_bytes());
        }
        if (index + 1 == cells && top + band.rows == cell_.height) {
            pass_on(sheet + spec_.height);
        } else if (column + 1 == atlas_.columns) {
            const bool whole = top + band.rows == cell_.height;
            pass_on(atlas_.upward && !whole ? shelf : shelf + top + band.rows);
        }
    }

    std::uint64_t finish() override {
        queue_.flush();
        return file_->finish();
    }

    void commit() override { file_->commit(); }

private:
    void open_band() {
        Band& band = open_.emplace_back(queue_.start(spec_, opened_rows_));
        std::fill_n(band.bytes.data(), band.bytes.size(), 0);
        opened_rows_ += band.rows;
    }

    std::uint8_t* row(std::int64_t y) {
        while (opened_rows_ <= y) open_band();
        Band& band = *(std::ranges::upper_bound(open_, y, {}, &Band::first_row) - 1);
        return band.bytes.data() + (y - band.first_row) * spec_.row_bytes();
    }

    /// Hands over the bands that lie wholly above row `end`.
    void pass_on(std::int64_t end) {
        while (!open_.empty() || opened_rows_ < end) {
            if (open_.empty()) open_band();
            if (open_.front().first_row + open_.front().rows > end) return;
            queue_.push(std::move(open_.front()));
            open_.pop_front();
        }
    }

    FileSpec cell_;
    Atlas atlas_;
    FileSpec spec_;
    std::unique_ptr<Writer> file_;
    BandQueue queue_;
    std::deque<Band> open_;  ///< The file's bands that the current row of cells reaches into.
    std::int64_t opened_rows_ = 0;
};

}  // namespace

Atlas Atlas::fitting(int cells) {
    int side = 1;
    while (side * side < cells) ++side;
    for (int columns = side; columns * columns <= 4 * cells; ++columns) {
        if (cells % columns == 0) return {columns, cells / columns};
    }
    return {side, divide_up(cells, side)};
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
