// What the writers of all formats share, and how each is opened.
#pragma once

#include <bit>
#include <filesystem>
#include <memory>

#include "core/image/output_file.h"
#include "core/image/writer.h"

namespace texkiln::image {

static_assert(std::endian::native == std::endian::little, "the writers assume this byte order");

/// A writer that stores its bands as they come, unless a subclass does otherwise.
class FileWriter : public Writer {
public:
    FileWriter(const std::filesystem::path& path, const FileSpec& spec)
        : spec_(spec), file_(path) {}

    void encode(Band& /*band*/) const override {}
    void append(const Band& band) override { file_.write(band.bytes.span()); }
    std::uint64_t finish() override { return file_.finish(); }
    void commit() final { file_.commit(); }

protected:
    const FileSpec spec_;
    OutputFile file_;
};

std::unique_ptr<Writer> open_png(const std::filesystem::path& path, const FileSpec& spec);
std::unique_ptr<Writer> open_npy(const std::filesystem::path& path, const FileSpec& spec);
std::unique_ptr<Writer> open_cube(const std::filesystem::path& path, const FileSpec& spec);

/// CSV and C headers.
std::unique_ptr<Writer> open_text(const std::filesystem::path& path, const FileSpec& spec);

/// TGA, BMP, JPEG and HDR.
std::unique_ptr<Writer> open_with_stb(const std::filesystem::path& path, const FileSpec& spec);

/// EXR and TIFF.
std::unique_ptr<Writer> open_chunked(const std::filesystem::path& path, const FileSpec& spec);

/// KTX2 and DDS.
std::unique_ptr<Writer> open_texture(const std::filesystem::path& path, const FileSpec& spec);

}  // namespace texkiln::image
