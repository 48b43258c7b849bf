// NumPy's array file, version 1.0: a Python literal that describes the array, then its samples.
#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "core/image/file_writer.h"

namespace texkiln::image {
namespace {

using namespace std::string_view_literals;

std::string describe_array(const FileSpec& spec) {
    std::vector<int> shape;
    if (spec.frames > 1) shape.push_back(spec.frames);
    if (spec.slices > 1) shape.push_back(spec.slices);
    shape.push_back(spec.height);
    shape.push_back(spec.width);
    if (spec.channels > 1) shape.push_back(spec.channels);
    return fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}), }}",
                       spec.depth == Depth::u8 ? '|' : '<', is_integer(spec.depth) ? 'u' : 'f',
                       bytes_per_sample(spec.depth), fmt::join(shape, ", "));
}

class NpyWriter final : public FileWriter {
public:
    NpyWriter(const std::filesystem::path& path, const FileSpec& spec) : FileWriter(path, spec) {
        // The samples must start at a multiple of 64 bytes, and any shape of ours fits in 128.
        constexpr std::string_view magic = "\x93NUMPY\x01\x00"sv;
        constexpr std::size_t text_bytes = 128 - magic.size() - 2;
        file_.write(magic);
        file_.write(std::array<std::uint8_t, 2>{text_bytes, 0});
        file_.write(fmt::format("{:{}}\n", describe_array(spec), text_bytes - 1));
    }
};

}  // namespace

std::unique_ptr<Writer> open_npy(const std::filesystem::path& path, const FileSpec& spec) {
    return std::make_unique<NpyWriter>(path, spec);
}

}  // namespace texkiln::image
