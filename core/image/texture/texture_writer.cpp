// KTX2 and DDS, which differ only in their headers and in the order of their levels.
#include <array>
#include <bit>

#include "core/image/file_writer.h"
#include "core/image/texture/blocks.h"
#include "core/image/texture/levels.h"
#include "core/image/texture/mips.h"

namespace texkiln::image {
namespace texture {

GpuFormat gpu_format(const FileSpec& spec) {
    const bool srgb = spec.is_srgb();
    switch (spec.compression) {
        case Compression::bc1: return srgb ? GpuFormat{132, 72} : GpuFormat{131, 71};
        case Compression::bc3: return srgb ? GpuFormat{138, 78} : GpuFormat{137, 77};
        case Compression::bc4: return {139, 80};
        case Compression::bc5: return {141, 83};
        case Compression::fast:
        case Compression::small: break;
    }
    if (srgb) return {43, 29};
    // R, RG and RGBA, in the order of Depth.
    constexpr std::array<std::array<GpuFormat, 3>, 4> plain = {{
        {{{9, 61}, {16, 49}, {37, 28}}},
        {{{70, 56}, {77, 35}, {91, 11}}},
        {{{76, 54}, {83, 34}, {97, 10}}},
        {{{100, 41}, {103, 16}, {109, 2}}},
    }};
    return plain[static_cast<std::size_t>(spec.depth)][spec.channels / 2];
}

namespace {

void swap_red_and_blue(Bytes& bytes) {
    for (std::uint32_t& texel :
         std::span(reinterpret_cast<std::uint32_t*>(bytes.data()), bytes.size() / 4)) {
        texel = (texel & 0xFF00FF00U) | std::rotl(texel & 0x00FF00FFU, 16);
    }
}

/// Takes the bands of each level in order, already at the file's depth. Levels may take turns.
class TextureWriter final : public FileWriter {
public:
    TextureWriter(const std::filesystem::path& path, const FileSpec& spec)
        : FileWriter(path, spec), levels_(levels_of(spec)) {
        const Header header =
            spec.format->container == Container::ktx2 ? ktx2_header(levels_) : dds_header(levels_);
        next_offsets_ = header.level_offsets;
        write(0, {reinterpret_cast<const std::uint8_t*>(header.bytes.data()), header.bytes.size()});
    }

    void encode(Band& band) const override {
        if (is_blocks(spec_.compression)) compress_blocks(levels_[band.level], band);
        if (is_bgra(spec_)) swap_red_and_blue(band.bytes);
    }

    void append(const Band& band) override {
        write(next_offsets_[band.level], band.bytes.span());
        next_offsets_[band.level] += band.bytes.size();
    }

private:
    /// A single level comes in order, and so can stream through a pipe.
    void write(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
        if (levels_.size() == 1) return file_.write(bytes);
        file_.write_at(offset, bytes);
    }

    std::vector<FileSpec> levels_;
    std::vector<std::uint64_t> next_offsets_;
};

}  // namespace
}  // namespace texture

std::unique_ptr<Writer> open_texture(const std::filesystem::path& path, const FileSpec& spec) {
    auto file = std::make_unique<texture::TextureWriter>(path, spec);
    if (!spec.mips) return file;
    return texture::add_mips(std::move(file), spec);
}

}  // namespace texkiln::image
