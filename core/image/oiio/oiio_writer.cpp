// EXR and TIFF: hands rows to the module, and keeps them while it is still loading.
#include <chrono>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/image/file_writer.h"
#include "core/image/oiio/loader.h"

namespace texkiln::image {
namespace {

/// Beyond this much, evaluation waits for the module.
constexpr std::size_t most_waiting_bytes = std::size_t{64} << 20;

class OiioWriter final : public FileWriter {
public:
    using FileWriter::FileWriter;

    void append(const Band& band) override {
        const std::span<const std::uint8_t> rows = band.bytes.span();
        if (still_loading() && waiting_bytes_ + rows.size() <= most_waiting_bytes) {
            waiting_.emplace_back(rows.begin(), rows.end());
            waiting_bytes_ += rows.size();
        } else {
            with_encoder([&] { encoder_->write_rows(rows); });
        }
    }

    std::uint64_t finish() override {
        with_encoder([&] { encoder_->close(); });
        encoder_.reset();
        return file_.finish();
    }

private:
    bool still_loading() const {
        return module_.valid() &&
               module_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    }

    void open_encoder() {
        encoder_ = module_.get()->open_encoder(
            spec_, [this](auto offset, auto bytes) { file_.write_at(offset, bytes); });
        for (const auto& rows : std::exchange(waiting_, {})) encoder_->write_rows(rows);
    }

    template <class Step>
    void with_encoder(Step step) {
        try {
            if (!encoder_) open_encoder();
            step();
        } catch (const std::runtime_error& error) {
            file_.fail(error.what());
        }
    }

    std::future<const oiio::Module*> module_ = oiio::load_module();
    std::unique_ptr<oiio::Encoder> encoder_;
    std::vector<std::vector<std::uint8_t>> waiting_;
    std::size_t waiting_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Writer> open_with_oiio(const std::filesystem::path& path, const FileSpec& spec) {
    return std::make_unique<OiioWriter>(path, spec);
}

}  // namespace texkiln::image
