// The boundary between texkiln and the module that links OpenImageIO.
//
// Loading OpenImageIO takes longer than most renders, so only the runs that need it pay for it.
// The module links nothing else of ours, and reports its failures as std::runtime_error.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "core/image/reader.h"
#include "core/image/writer.h"

namespace texkiln::image::oiio {

/// Stores encoded bytes at an offset in the file. What it throws reaches the encoder's caller.
using Sink = std::function<void(std::uint64_t offset, std::span<const std::uint8_t> bytes)>;

class Encoder {
public:
    virtual ~Encoder() = default;

    /// Takes the next whole rows, laid out as in a Band.
    virtual void write_rows(std::span<const std::uint8_t> rows) = 0;

    /// Completes the file.
    virtual void close() = 0;
};

struct Module {
    /// For EXR and TIFF.
    std::unique_ptr<Encoder> (*open_encoder)(const FileSpec& spec, Sink sink);

    Picture (*read)(const std::filesystem::path& path);
    PictureSize (*measure)(const std::filesystem::path& path);
};

/// The one symbol that the module exports. Reach it through loader.h.
extern "C" [[gnu::visibility("default")]] const Module texkiln_oiio_module;

}  // namespace texkiln::image::oiio
