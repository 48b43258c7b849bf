#include "core/image/texture/mips.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/image/band_queue.h"
#include "core/image/texture/levels.h"
#include "core/image/texture/mip_loops.h"

namespace texkiln::image::texture {
namespace {

/// The band's samples, which are floats.
std::span<float> floats_in(Bytes& bytes) {
    return {reinterpret_cast<float*>(bytes.data()), bytes.size() / sizeof(float)};
}

/// Halves a sequence of rows or of slices. It keeps those that wait for the rest of their span.
class Halver {
public:
    /// For `count` items of `floats` each, which arrive `row_floats` at a time.
    Halver(int count, std::size_t floats, std::size_t row_floats)
        : count_(count), kept_(count > 1 ? 2 * floats : 0), mean_(row_floats) {}

    /// Takes the row at `offset` in item `index`. Returns the row that it completes, if any.
    std::span<const float> take(int index, std::size_t offset, std::span<const float> row) {
        if (count_ == 1) return row;
        float* const first = &kept_[offset];
        float* const second = first + kept_.size() / 2;
        const bool is_odd = index % 2 == 1;
        if (count_ % 2 == 0 && is_odd) {
            blend_rows(first, row.data(), row.data(), {0.5F, 0}, mean_);
            return mean_;
        }
        // In an odd count, each even item is shared by the spans on both sides of it.
        const bool completes = count_ % 2 == 1 && !is_odd && index > 0;
        if (completes)
            blend_rows(first, second, row.data(), odd_span(count_, index / 2 - 1), mean_);
        std::ranges::copy(row, is_odd ? second : first);
        return completes ? mean_ : std::span<const float>();
    }

private:
    int count_;
    std::vector<float> kept_;
    std::vector<float> mean_;
};

/// A level below the first, and how far it has got.
struct Level {
    Level(const FileSpec& above, const FileSpec& own)
        : spec(own),
          height_above(above.height),
          row_floats(std::size_t{1} * own.width * own.channels),
          down(above.height, row_floats, row_floats),
          across_slices(above.slices, row_floats * own.height, row_floats),
          narrowed(row_floats) {
        spec.depth = Depth::f32;
    }

    FileSpec spec;  ///< Of its bands, before they are encoded.
    int height_above;
    std::size_t row_floats;
    Halver down;
    Halver across_slices;
    std::vector<float> narrowed;
    std::int64_t rows_taken = 0;
    std::int64_t rows_halved = 0;  ///< Downward, but not yet across slices.
    std::int64_t rows_made = 0;
    Band band;
};

class MipWriter final : public Writer {
public:
    MipWriter(std::unique_ptr<Writer> file, const FileSpec& spec)
        : file_(std::move(file)), spec_(spec), queue_(*this, spec.threads) {
        const std::vector<FileSpec> all = levels_of(spec);
        for (std::size_t i = 1; i < all.size(); ++i) levels_.emplace_back(all[i - 1], all[i]);
    }

    /// The first level's bands hold what is stored, and the others hold linear means.
    void encode(Band& band) const override {
        if (band.level > 0) {
            to_stored(floats_in(band.bytes), spec_);
        } else if (!levels_.empty()) {
            narrow_band(band);
        }
        if (spec_.depth != Depth::f32) {
            const std::span<const float> samples = floats_in(band.bytes);
            band.scratch.resize(samples.size() * bytes_per_sample(spec_.depth));
            quantise(samples, spec_.depth, band.scratch.data());
            std::swap(band.bytes, band.scratch);
        }
        file_->encode(band);
    }

    void append(const Band& band) override {
        file_->append(band);
        if (band.level > 0 || levels_.empty()) return;
        const auto* const rows = reinterpret_cast<const float*>(band.narrowed.data());
        const std::size_t length = levels_[0].row_floats;
        for (int y = 0; y < band.rows; ++y) pass_down({rows + y * length, length});
    }

    std::uint64_t finish() override {
        queue_.flush();
        return file_->finish();
    }

    void commit() override { file_->commit(); }

private:
    /// The part of the filter that needs no other band.
    void narrow_band(Band& band) const {
        const std::size_t wide = std::size_t{1} * spec_.width * spec_.channels;
        const std::size_t narrow = levels_[0].row_floats;
        band.scratch.resize(spec_.row_bytes());
        band.narrowed.resize(band.rows * narrow * sizeof(float));
        const std::span<float> linear = floats_in(band.scratch);
        for (int y = 0; y < band.rows; ++y) {
            from_stored(floats_in(band.bytes).subspan(y * wide, wide), spec_, linear.data());
            narrow_row(linear, spec_.channels, &floats_in(band.narrowed)[y * narrow]);
        }
    }

    /// Takes a narrowed row of the first level down through as many levels as it completes rows of.
    void pass_down(std::span<const float> row) {
        for (std::size_t i = 0; i < levels_.size(); ++i) {
            Level& level = levels_[i];
            if (i > 0) {
                narrow_row(row, spec_.channels, level.narrowed.data());
                row = level.narrowed;
            }
            row =
                level.down.take(static_cast<int>(level.rows_taken++ % level.height_above), 0, row);
            if (row.empty()) return;
            const auto [slice, y] = std::div(level.rows_halved++, std::int64_t{level.spec.height});
            row = level.across_slices.take(static_cast<int>(slice), y * level.row_floats, row);
            if (row.empty()) return;
            add_row(level, static_cast<int>(i) + 1, row);
        }
    }

    void add_row(Level& level, int number, std::span<const float> row) {
        Band& band = level.band;
        if (band.rows == 0) band = queue_.start(level.spec, level.rows_made);
        band.level = number;
        const std::int64_t y = level.rows_made++ - band.first_row;
        std::ranges::copy(row, &floats_in(band.bytes)[y * level.row_floats]);
        if (y + 1 == band.rows) queue_.push(std::exchange(band, {}));
    }

    std::unique_ptr<Writer> file_;
    FileSpec spec_;
    std::vector<Level> levels_;
    BandQueue queue_;  ///< Brings the lower levels' bands back to encode and append.
};

}  // namespace

std::unique_ptr<Writer> add_mips(std::unique_ptr<Writer> file, const FileSpec& spec) {
    return std::make_unique<MipWriter>(std::move(file), spec);
}

}  // namespace texkiln::image::texture
