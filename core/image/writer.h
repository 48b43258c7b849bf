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

enum class Compression { fast, small };

struct FileSpec {
    const Format* format = nullptr;
    Depth depth = Depth::u8;  ///< One of the format's depths.
    int channels = 1;         ///< One of the format's channel counts.
    int width = 0;
    int height = 0;
    int slices = 1;      ///< More than 1 only where the format stacks.
    int frames = 1;      ///< Likewise.
    bool color = false;  ///< sRGB-encoded at an integer depth, else linear. Data is untagged.
    Compression compression = Compression::fast;
    double frames_per_second = 30;
    int threads = 1;  ///< How many an encoder with a pool of its own may use. Never alters a byte.

    std::size_t pixel_bytes() const { return bytes_per_sample(depth) * channels; }
    std::size_t row_bytes() const { return pixel_bytes() * width; }
};

/// Whole rows from top to bottom, unpadded, with channels interleaved, in the host's byte order.
struct Band {
    Bytes bytes;
    std::int64_t first_row = 0;  ///< Counts on through slices and frames.
    int rows = 0;
    std::uint32_t checksum = 0;  ///< For the writer's own use between encode and append.
    Bytes scratch;               ///< The writer's working space, recycled with the band.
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
