// EXR and TIFF. Both are lists of chunks, each a zlib stream of a few rows, so we compress those in
// parallel and leave the rest of the file to the formats' own libraries.
#include <libdeflate.h>

#include <algorithm>
#include <cassert>
#include <exception>
#include <new>
#include <stdexcept>
#include <utility>

#include "core/base/divide_up.h"
#include "core/image/chunked/predictors.h"
#include "core/image/file_writer.h"
#include "core/image/modules/containers.h"
#include "core/image/png/deflate.h"

namespace texkiln::image {
namespace {

using std::size_t;
using std::uint8_t;

class Zip {
public:
    explicit Zip(Compression compression) : small_(compression == Compression::small) {}

    /// What `compress` needs at `out`. It keeps much less.
    static size_t room(size_t size) { return png::deflate_room(size + size / 8192) + 16; }

    /// Returns the size of the zlib stream.
    size_t compress(std::span<const uint8_t> bytes, uint8_t* out) {
        const size_t size = without_search(bytes, out);
        // A search for matches is slow. Noise has none, and a flat area has little left to lose.
        const bool may_gain = size <= bytes.size() / 2 && size > bytes.size() / 100;
        if (!small_ && !may_gain) return size;
        if (!searcher_) searcher_.reset(libdeflate_alloc_compressor(small_ ? 6 : 1));
        if (!searcher_) throw std::bad_alloc();
        const size_t smaller =
            libdeflate_zlib_compress(searcher_.get(), bytes.data(), bytes.size(), out + size, size);
        if (smaller == 0) return size;
        std::copy_n(out + size, smaller, out);
        return smaller;
    }

private:
    static size_t without_search(std::span<const uint8_t> bytes, uint8_t* out) {
        uint8_t* end = std::ranges::copy(png::zlib_header, out).out;
        end += png::deflate_fast(bytes, end);
        const std::uint32_t adler = libdeflate_adler32(1, bytes.data(), bytes.size());
        return std::ranges::copy(png::zlib_ending(adler), end).out - out;
    }

    bool small_;
    std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> searcher_ = {
        nullptr, libdeflate_free_compressor};
};

class ChunkedWriter final : public FileWriter {
public:
    ChunkedWriter(const std::filesystem::path& path, const FileSpec& spec)
        : FileWriter(path, spec), chunk_rows_(spec.width <= widest_aligned ? 16 : 1) {
        guarded([&] {
            container_ = modules::Containers::loaded().open(
                spec, chunk_rows_,
                [this](auto offset, auto bytes) { return store(offset, bytes); });
        });
    }

    void encode(Band& band) const override {
        assert(band.first_row % chunk_rows_ == 0);
        const size_t chunk_bytes = chunk_rows_ * spec_.row_bytes();
        const size_t chunks = divide_up(band.rows, chunk_rows_);
        band.scratch.resize(chunks * Zip::room(chunk_bytes));
        Bytes work;
        work.resize(2 * chunk_bytes);
        band.piece_ends.clear();
        Zip zip(spec_.compression);
        size_t end = 0;
        for (size_t at = 0; at < band.bytes.size(); at += chunk_bytes) {
            const auto rows =
                band.bytes.span().subspan(at, std::min(chunk_bytes, band.bytes.size() - at));
            end += compress(rows, zip, work.data(), band.scratch.data() + end);
            band.piece_ends.push_back(end);
        }
        std::swap(band.bytes, band.scratch);
    }

    void append(const Band& band) override {
        size_t begin = 0;
        for (const size_t end : band.piece_ends) {
            guarded([&] { container_->add(band.bytes.span().subspan(begin, end - begin)); });
            begin = end;
        }
    }

    std::uint64_t finish() override {
        guarded([&] { container_->close(); });
        container_.reset();
        return file_.finish();
    }

private:
    /// `work` has room for the rows twice over. Returns the size of the chunk at `out`.
    size_t compress(std::span<const uint8_t> rows, Zip& zip, uint8_t* work, uint8_t* out) const {
        const std::span predicted(work, rows.size());
        if (spec_.format->container == Container::tiff) {
            chunked::predict_tiff(rows, spec_, predicted.data());
            return zip.compress(predicted, out);
        }
        const std::span separated(work + rows.size(), rows.size());
        chunked::separate_exr_channels(rows, spec_, separated.data());
        chunked::predict_exr(separated, predicted.data());
        const size_t size = zip.compress(predicted, out);
        if (size < rows.size()) return size;
        // An EXR reader takes a chunk that is no smaller than its rows to be uncompressed.
        std::ranges::copy(separated, out);
        return rows.size();
    }

    /// An exception must not pass through a C library, so it waits here for `guarded`.
    bool store(std::uint64_t offset, std::span<const uint8_t> bytes) {
        try {
            if (!failure_) file_.write_at(offset, bytes);
        } catch (...) {
            failure_ = std::current_exception();
        }
        return !failure_;
    }

    template <class Step>
    void guarded(Step step) {
        try {
            step();
        } catch (const std::runtime_error& error) {
            if (!failure_) file_.fail(error.what());
        }
        if (failure_) std::rethrow_exception(failure_);
    }

    int chunk_rows_;
    std::exception_ptr failure_;
    std::unique_ptr<modules::ChunkedFile> container_;
};

}  // namespace

std::unique_ptr<Writer> open_chunked(const std::filesystem::path& path, const FileSpec& spec) {
    return std::make_unique<ChunkedWriter>(path, spec);
}

}  // namespace texkiln::image
