// The header of Khronos's KTX 2.0, with its descriptor in the Khronos Data Format 1.3.
#include <bit>
#include <numeric>

#include "core/base/divide_up.h"
#include "core/image/texture/levels.h"

namespace texkiln::image::texture {
namespace {

using namespace std::string_view_literals;

constexpr int alpha_channel = 15;

struct ColorModel {
    int id;
    std::vector<int> channels;  ///< In the order that they lie in a texel or a block.
};

ColorModel color_model(const FileSpec& spec) {
    switch (spec.compression) {
        case Compression::bc1: return {128, {0}};
        case Compression::bc3: return {130, {alpha_channel, 0}};
        case Compression::bc4: return {131, {0}};
        case Compression::bc5: return {132, {0, 1}};
        case Compression::fast:
        case Compression::small: break;
    }
    ColorModel rgba = {1, {0, 1, 2, alpha_channel}};
    rgba.channels.resize(spec.channels);
    return rgba;
}

std::string format_descriptor(const FileSpec& spec) {
    const Unit unit(spec);
    const auto [model, channels] = color_model(spec);
    constexpr int version = 2;
    const std::size_t block_bytes = 24 + 16 * channels.size();
    const int primaries = spec.color ? 1 : 0;     // BT.709, or none.
    const int transfer = spec.is_srgb() ? 2 : 1;  // Or linear.

    Header out;
    out.put(4 + block_bytes, 0, version | block_bytes << 16);
    out.put(model | primaries << 8 | transfer << 16, (unit.side - 1) * 0x101, unit.bytes, 0);
    const std::size_t bits = 8 * unit.bytes / channels.size();
    for (std::size_t i = 0; i < channels.size(); ++i) {
        constexpr unsigned linear = 0x10;
        constexpr unsigned signed_float = 0xC0;
        unsigned type = channels[i];
        if (channels[i] == alpha_channel && spec.is_srgb()) type |= linear;
        if (!is_integer(spec.depth)) type |= signed_float;
        out.put(i * bits | (bits - 1) << 16 | type << 24, 0);
        // The codes that stand for the ends of the range.
        if (is_integer(spec.depth)) {
            out.put(0, bits < 32 ? (1U << bits) - 1 : ~0U);
        } else {
            out.put(std::bit_cast<std::uint32_t>(-1.0F), std::bit_cast<std::uint32_t>(1.0F));
        }
    }
    return out.bytes;
}

std::uint64_t round_up(std::uint64_t size, std::uint64_t multiple) {
    return divide_up(size, multiple) * multiple;
}

std::string keys_and_values(const FileSpec& spec) {
    Header out;
    // The axes run right, down and in. The keys must be sorted.
    for (const std::string_view pair :
         {spec.slices > 1 ? "KTXorientation\0rdi\0"sv : "KTXorientation\0rd\0"sv,
          "KTXwriter\0texkiln\0"sv}) {
        out.put(pair.size());
        out.bytes += pair;
        out.bytes.resize(round_up(out.bytes.size(), 4));
    }
    return out.bytes;
}

}  // namespace

Header ktx2_header(const std::vector<FileSpec>& levels) {
    const FileSpec& spec = levels[0];
    const std::string descriptor = format_descriptor(spec);
    const std::string keys = keys_and_values(spec);
    const std::size_t descriptor_at = 80 + 24 * levels.size();
    const std::size_t keys_at = descriptor_at + descriptor.size();

    Header out = {"\xABKTX 20\xBB\r\n\x1A\n", std::vector<std::uint64_t>(levels.size())};
    std::uint64_t end = keys_at + keys.size();
    for (std::size_t i = levels.size(); i-- > 0;) {  // The smallest comes first.
        out.level_offsets[i] = round_up(end, std::lcm(Unit(spec).bytes, 4));
        end = out.level_offsets[i] + size_in_bytes(levels[i]);
    }

    constexpr int none = 0;  // For depth, array layers and supercompression.
    constexpr int faces = 1;
    out.put(gpu_format(spec).vulkan, bytes_per_sample(spec.depth), spec.width, spec.height);
    out.put(spec.slices > 1 ? spec.slices : none, none, faces, levels.size(), none);
    out.put(descriptor_at, descriptor.size(), keys_at, keys.size(), 0, 0, 0, 0);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        const std::uint64_t size = size_in_bytes(levels[i]);
        for (const std::uint64_t wide : {out.level_offsets[i], size, size}) {
            out.put(wide, wide >> 32);
        }
    }
    out.bytes += descriptor + keys;
    out.bytes.resize(out.level_offsets.back());
    return out;
}

}  // namespace texkiln::image::texture
