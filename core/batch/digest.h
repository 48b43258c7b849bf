// Short stand-ins for contents, which tell whether those have changed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace texkiln::batch {

/// XXH3, by Yann Collet. It notices accidents, and is no defence against forgery.
using Digest = std::uint64_t;

/// Of the bytes, after whatever `earlier` is the digest of.
Digest digest_of(std::string_view bytes, Digest earlier = 0);

/// Empty unless it is a regular file that can be read.
std::optional<Digest> digest_of_file(const std::filesystem::path& path);

}  // namespace texkiln::batch
