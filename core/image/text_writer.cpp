// Samples as text: CSV with one texel to a line, a C array, or a .cube LUT.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstring>

#include "core/image/file_writer.h"

namespace texkiln::image {
namespace {

template <class Sample>
Sample read(const std::uint8_t* bytes) {
    Sample sample = 0;
    std::memcpy(&sample, bytes, sizeof sample);
    return sample;
}

/// Prefixed, since a LUT's name is often that of a function in math.h.
std::string identifier(const std::filesystem::path& path) {
    std::string name = "texkiln_" + (path == "-" ? "texture" : path.stem().string());
    std::ranges::replace_if(
        name, [](unsigned char c) { return c > 127 || std::isalnum(c) == 0; }, '_');
    return name;
}

class TextWriter final : public FileWriter {
public:
    TextWriter(const std::filesystem::path& path, const FileSpec& spec)
        : FileWriter(path, spec), is_c_(spec.format->container == Container::c_header) {
        if (!is_c_) return;
        const std::string_view type = spec.depth == Depth::u8    ? "uint8_t"
                                      : spec.depth == Depth::u16 ? "uint16_t"
                                                                 : "float";
        file_.write(fmt::format(
            "/* Written by texkiln. Rows run from the top, and channels are interleaved. */\n"
            "#pragma once\n\n#include <stdint.h>\n\n"
            "enum {{ {0}_width = {1}, {0}_height = {2}, {0}_channels = {3} }};\n\n"
            "static const {4} {0}[{5}] = {{",
            identifier(path), spec.width, spec.height, spec.channels, type,
            std::int64_t{spec.width} * spec.height * spec.channels));
    }

    void encode(Band& band) const override {
        const std::size_t size = bytes_per_sample(spec_.depth);
        const int per_line = !is_c_ ? spec_.channels : spec_.depth == Depth::f32 ? 6 : 12;
        std::int64_t index = band.first_row * spec_.width * spec_.channels;
        std::string text;
        for (std::size_t at = 0; at < band.bytes.size(); at += size, ++index) {
            if (is_c_) text += index % per_line == 0 ? "\n    " : " ";
            append_sample(band.bytes.data() + at, text);
            text += is_c_ || (index + 1) % per_line != 0 ? ',' : '\n';
        }
        band.bytes.assign(text);
    }

    std::uint64_t finish() override {
        if (is_c_) file_.write("\n};\n");
        return file_.finish();
    }

private:
    void append_sample(const std::uint8_t* bytes, std::string& text) const {
        if (is_integer(spec_.depth)) {
            text += fmt::format_int(spec_.depth == Depth::u8 ? *bytes : read<std::uint16_t>(bytes))
                        .c_str();
            return;
        }
        const std::string number =
            fmt::to_string(read<float>(bytes));  // The shortest that reads back.
        text += number;
        if (is_c_) text += number.find_first_of(".e") == std::string::npos ? ".0f" : "f";
    }

    bool is_c_;
};

/// Only what both Adobe's dialect and Resolve's have. Red runs fastest, as x does.
class CubeWriter final : public FileWriter {
public:
    CubeWriter(const std::filesystem::path& path, const FileSpec& spec) : FileWriter(path, spec) {
        file_.write(fmt::format("# Written by texkiln.\nLUT_3D_SIZE {}\n", spec.width));
    }

    void encode(Band& band) const override {
        std::string text;
        for (std::size_t i = 0; i < band.bytes.size() / sizeof(float); ++i) {
            // Not every reader takes an exponent.
            std::array<char, 64> digits;
            const auto sample = read<float>(band.bytes.data() + i * sizeof(float));
            const auto end =
                std::to_chars(digits.begin(), digits.end(), sample, std::chars_format::fixed, 6);
            text.append(digits.begin(), end.ptr) += i % 3 == 2 ? '\n' : ' ';
        }
        band.bytes.assign(text);
    }
};

}  // namespace

std::unique_ptr<Writer> open_cube(const std::filesystem::path& path, const FileSpec& spec) {
    return std::make_unique<CubeWriter>(path, spec);
}

std::unique_ptr<Writer> open_text(const std::filesystem::path& path, const FileSpec& spec) {
    return std::make_unique<TextWriter>(path, spec);
}

}  // namespace texkiln::image
