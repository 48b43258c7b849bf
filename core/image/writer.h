// Turns bands of samples into a file. Bands are encoded in parallel and written in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "core/image/bytes.h"
#include "core/image/format.h"

namespace texkiln::image {

/// The first two lose nothing. The others are a GPU's blocks of 4 by 4 texels.
enum class Compression { fast, small, bc1, bc3, bc4, bc5 };

constexpr bool is_blocks(Compression compression) {
    return compression >= Compression::bc1;
}

constexpr int channels_in_blocks(Compression blocks) {
    return blocks == Compression::bc4   ? 1
           : blocks == Compression::bc5 ? 2
           : blocks == Compression::bc1 ? 3
                                        : 4;
}

struct FileSpec {
    const Format* format = nullptr;
    Depth depth = Depth::u8;  ///< One of the format's depths.
    int channels = 1;         ///< One of the format's channel counts.
    int width = 0;
    int height = 0;
    int slices = 1;      ///< More than 1 only where the format holds volumes.
    int frames = 1;      ///< More than 1 only where it stacks.
    bool color = false;  ///< Linear, unless is_srgb(). Data is untagged.
    Compression compression = Compression::fast;
    double frames_per_second = 30;
    int threads = 1;  ///< How many an encoder with a pool of its own may use. Never alters a byte.
    bool mips = false;    ///< Only for a texture.
    bool normal = false;  ///< Whether the first three channels are n / 2 + 0.5 for a unit n.

    /// GPUs decode sRGB only at 8 bits, so a texture's 16-bit colour has to be linear.
    bool is_srgb() const {
        return color && (depth == Depth::u8 || (depth == Depth::u16 && !format->is_texture()));
    }

    /// How bands hold their samples. Mip levels are made from values that were never rounded.
    Depth band_depth() const { return mips ? Depth::f32 : depth; }
    std::size_t pixel_bytes() const { return bytes_per_sample(band_depth()) * channels; }
    std::size_t row_bytes() const { return pixel_bytes() * width; }
};

/// Some formats encode several rows together. So in an image no wider than `widest_aligned`, each
/// band must start at a multiple of `band_alignment` rows from the top of its layer.
constexpr int band_alignment = 32;
constexpr int widest_aligned = 1 << 16;

/// Whole rows from top to bottom, unpadded, with channels interleaved, in the host's byte order.
struct Band {
    Bytes bytes;
    std::int64_t first_row = 0;  ///< Counts on through slices and frames.
    int rows = 0;

    // The rest is for the writer's own use, and is recycled with the band.
    int level = 0;
    std::uint32_t checksum = 0;
    std::vector<std::size_t> piece_ends;
    Bytes scratch;
    Bytes narrowed;
};

class Writer {
public:
    virtual ~Writer() = default;

    /// The costly step, which replaces the band's bytes. Any thread may call it, in any order.
    virtual void encode(Band& band) const = 0;

    /// Takes each encoded band once, in order, one call at a time.
    virtual void append(const Band& band) = 0;

    /// Completes the file, still under its temporary name, and returns its size in bytes.
    virtual std::uint64_t finish() = 0;

    /// Renames the finished file into place. A writer destroyed before this leaves nothing.
    virtual void commit() = 0;
};

/// Throws an Error if the format cannot hold an image of this size. Touches no file.
void check_fits(const FileSpec& spec);

/// Makes missing folders. The path "-" is standard output. Every failure is an Error.
std::unique_ptr<Writer> open_writer(const std::filesystem::path& path, const FileSpec& spec);

/// Removes the temporary file of every uncommitted writer, and refuses to make any more.
/// Async-signal-safe, for a handler that goes on to end the process.
void remove_unfinished_files() noexcept;

}  // namespace texkiln::image
