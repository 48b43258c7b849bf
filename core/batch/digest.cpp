#include "core/batch/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <fstream>

namespace texkiln::batch {

Digest digest_of(std::string_view bytes, Digest earlier) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), earlier);
}

std::optional<Digest> digest_of_file(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
    std::ifstream file(path, std::ios::binary);
    std::array<char, 1 << 16> block;
    Digest digest = 0;
    while (file) {
        file.read(block.data(), block.size());
        digest = digest_of({block.data(), static_cast<std::size_t>(file.gcount())}, digest);
    }
    return file.eof() ? std::optional(digest) : std::nullopt;
}

}  // namespace texkiln::batch
