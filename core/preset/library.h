// Finds the text of a preset.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace texkiln::preset {

constexpr std::size_t largest_preset_bytes = 4 << 20;

struct BuiltIn {
    std::string_view name;
    std::string_view text;

    std::shared_ptr<const Source> source() const;
};

/// The files of presets/, which are compiled in, sorted by name.
std::span<const BuiltIn> built_in_presets();

/// A file, or standard input for "-", without a byte-order mark. `kind` is for messages: "a
/// preset".
std::shared_ptr<const Source> read_text(const std::string& path, std::size_t most_bytes,
                                        std::string_view kind);

struct Found {
    std::shared_ptr<const Source> source;
    std::string name;            ///< What its outputs are called by default.
    std::filesystem::path file;  ///< Empty unless it came from one.
};

/// Reads standard input for "-", else the built-in preset of this name, else the file at this path,
/// which starts from `folder`.
Found find_preset(const std::string& argument, const std::filesystem::path& folder = {});

}  // namespace texkiln::preset
