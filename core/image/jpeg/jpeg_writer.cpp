// JPEG, by libjpeg. Its integer transform gives the same bytes with any instruction set.
#include "core/image/file_writer.h"
#include "core/image/jpeg/errors.h"

namespace texkiln::image {
namespace {

constexpr int quality = 95;

class JpegWriter final : public FileWriter, jpeg_destination_mgr {
public:
    JpegWriter(const std::filesystem::path& path, const FileSpec& spec)
        : FileWriter(path, spec),
          jpeg_destination_mgr{.init_destination = [](j_compress_ptr) {},
                               .empty_output_buffer = on_full_buffer,
                               .term_destination = [](j_compress_ptr) {}} {
        encoder_.err = &errors_;
        jpeg_create_compress(&encoder_);
        encoder_.dest = this;
        encoder_.image_width = spec.width;
        encoder_.image_height = spec.height;
        encoder_.input_components = 3;
        encoder_.in_color_space = JCS_RGB;
        jpeg_set_defaults(&encoder_);
        jpeg_set_quality(&encoder_, quality, TRUE);
        encoder_.comp_info[0].h_samp_factor = encoder_.comp_info[0].v_samp_factor =
            1;  // Full chroma.
        drain(0);
        jpeg_start_compress(&encoder_, TRUE);
    }

    void append(const Band& band) override {
        for (int y = 0; y < band.rows; ++y) {
            // libjpeg only reads the row, though it does not say so.
            auto* row = const_cast<std::uint8_t*>(band.bytes.data() + y * spec_.row_bytes());
            jpeg_write_scanlines(&encoder_, &row, 1);
        }
    }

    std::uint64_t finish() override {
        jpeg_finish_compress(&encoder_);
        drain(buffer_.size() - free_in_buffer);
        return file_.finish();
    }

private:
    struct Encoder : jpeg_compress_struct {
        ~Encoder() { jpeg_destroy_compress(this); }
    };

    static boolean on_full_buffer(j_compress_ptr encoder) {
        auto& self = static_cast<JpegWriter&>(*encoder->dest);
        self.drain(self.buffer_.size());
        return TRUE;
    }

    void drain(std::size_t bytes) {
        file_.write(std::span(buffer_).first(bytes));
        next_output_byte = buffer_.data();
        free_in_buffer = buffer_.size();
    }

    jpeg::Errors errors_;
    Encoder encoder_ = {};
    std::array<std::uint8_t, 1 << 16> buffer_;
};

}  // namespace

std::unique_ptr<Writer> open_jpeg(const std::filesystem::path& path, const FileSpec& spec) {
    return std::make_unique<JpegWriter>(path, spec);
}

}  // namespace texkiln::image
