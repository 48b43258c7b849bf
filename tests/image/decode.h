// Reads image files back with decoders that share no code with the writers of ours.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace texkiln::test {

struct Decoded {
    int width = 0;
    int height = 0;
    int channels = 0;
    std::string type;  ///< "uint8", "uint16", "half" or "float".
    /// Rows from the top, channels interleaved. Integers are scaled to 0..1, no colour space is
    /// converted, and alpha is unassociated.
    std::vector<float> values;
};

/// PNG, EXR, TIFF, TGA, BMP, JPEG, HDR or DDS, by extension. A volume's slices follow one another
/// down. Throws std::runtime_error if it is damaged.
Decoded decode(const std::filesystem::path& path, int mip_level = 0);

/// Every byte of a file.
std::string read_file(const std::filesystem::path& path);

}  // namespace texkiln::test
