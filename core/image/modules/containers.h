// The module that puts compressed chunks into EXR and TIFF files, through OpenEXR and libtiff.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "core/image/modules/loader.h"
#include "core/image/writer.h"

namespace texkiln::image::modules {

/// Stores bytes at an offset in the file, and says whether it could. It must not throw.
using Sink = std::function<bool(std::uint64_t offset, std::span<const std::uint8_t> bytes)>;

class ChunkedFile {
public:
    virtual ~ChunkedFile() = default;

    /// Takes the next rows, as the format stores them with Zip compression and its predictor.
    virtual void add(std::span<const std::uint8_t> chunk) = 0;

    /// Completes the file.
    virtual void close() = 0;
};

struct Containers {
    /// Each chunk but the last holds `chunk_rows` rows. For EXR that is 1 or 16.
    std::unique_ptr<ChunkedFile> (*open)(const FileSpec& spec, int chunk_rows, Sink sink);

    static const Containers& loaded() {
        return *static_cast<const Containers*>(load("texkiln-exr-tiff.so", "texkiln_containers"));
    }
};

extern "C" [[gnu::visibility("default")]] const Containers texkiln_containers;

}  // namespace texkiln::image::modules
