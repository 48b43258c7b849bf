#include "core/image/jpeg/jpeg_reader.h"

#include "core/image/jpeg/errors.h"

namespace texkiln::image::jpeg {

Samples read(std::FILE* file, Wanted wanted) {
    Errors errors;
    struct Decoder : jpeg_decompress_struct {
        ~Decoder() { jpeg_destroy_decompress(this); }
    } decoder = {{.err = &errors}};
    jpeg_create_decompress(&decoder);
    jpeg_stdio_src(&decoder, file);
    jpeg_read_header(&decoder, TRUE);
    if (decoder.out_color_space != JCS_GRAYSCALE && decoder.out_color_space != JCS_RGB) {
        throw std::runtime_error("it is neither grey nor RGB");
    }
    Samples samples = {{static_cast<int>(decoder.image_width),
                        static_cast<int>(decoder.image_height), decoder.num_components}};
    check_sample_count(samples.size.width, samples.size.height, samples.size.channels);
    if (wanted == Wanted::size) return samples;

    std::uint8_t* row = samples.make_room<std::uint8_t>();
    jpeg_start_decompress(&decoder);
    for (int y = 0; y < samples.size.height; ++y, row += samples.per_row()) {
        jpeg_read_scanlines(&decoder, &row, 1);
    }
    jpeg_finish_decompress(&decoder);
    return samples;
}

}  // namespace texkiln::image::jpeg
