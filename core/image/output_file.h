// A file that appears whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/temporary_file.h"

namespace texkiln::image {

/// The descriptor that a name such as "-", "/dev/stderr" or "/dev/fd/3" stands for.
std::optional<int> descriptor_named(const std::filesystem::path& path);

/// Bytes go to a temporary file beside the target, or beside whatever a symbolic link leads to.
/// Named descriptors, devices and pipes cannot be replaced, so they are written directly.
/// Every failure is an Error that names the path and the cause.
class OutputFile {
public:
    /// Makes missing folders.
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// Adds to the end. Small writes are gathered.
    void write(std::span<const std::uint8_t> bytes);
    void write(std::string_view text);

    /// Takes the place of `write` for formats that go back to patch what they wrote. A pipe cannot
    /// go back, so an output that is written directly is then held in memory until `finish`.
    void write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes);

    /// Closes the file and returns its size in bytes.
    std::uint64_t finish();

    /// Renames the finished file into place.
    void commit();

    /// Throws the Error that says why this file cannot be written.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    void open(const std::filesystem::path& path);
    void write_now(std::span<const std::uint8_t> bytes);
    void fail_with_errno() const;

    std::string name_;  ///< For messages.
    std::filesystem::path target_;
    std::optional<TemporaryFile> temporary_;
    int descriptor_ = -1;
    std::vector<std::uint8_t> pending_;
    std::uint64_t size_ = 0;
};

}  // namespace texkiln::image
