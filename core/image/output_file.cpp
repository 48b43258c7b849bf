#include "core/image/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <utility>

#include "core/base/error.h"

namespace texkiln::image {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_pending_bytes = 64 * 1024;

/// Unlike fs::canonical, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
    while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
    return path;
}

}  // namespace

std::optional<int> descriptor_named(const fs::path& path) {
    if (path == "-" || path == "/dev/stdout") return STDOUT_FILENO;
    if (path == "/dev/stderr") return STDERR_FILENO;
    if (path.parent_path() != "/dev/fd" && path.parent_path() != "/proc/self/fd") return {};
    const std::string name = path.filename();
    int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    return error == std::errc() && *end == '\0' ? std::optional(number) : std::nullopt;
}

OutputFile::OutputFile(const fs::path& path)
    : name_(path == "-" ? "to standard output" : fmt::format("'{}'", path.string())) {
    try {
        open(path);
    } catch (const std::system_error& error) {
        fail(error.code().message());
    }
    if (descriptor_ < 0) fail_with_errno();
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

void OutputFile::open(const fs::path& path) {
    // Followed as a link, /dev/stdout could lead to a file that must be added to, not replaced.
    if (const std::optional<int> given = descriptor_named(path)) {
        descriptor_ = ::fcntl(*given, F_DUPFD_CLOEXEC, 0);
        return;
    }
    const fs::file_status status = fs::status(path);  // Throws at a circle of links.
    if (path.empty()) fail("the path is empty");
    if (fs::is_directory(status) || !path.has_filename()) fail("it is a folder");
    if (fs::is_other(status)) {
        descriptor_ = ::open(path.c_str(), O_WRONLY | O_NOCTTY | O_CLOEXEC);
        return;
    }
    target_ = follow_links(path);
    if (target_.has_parent_path()) fs::create_directories(target_.parent_path());
    descriptor_ = temporary_.emplace(target_.parent_path()).descriptor();
}

void OutputFile::write(std::span<const std::uint8_t> bytes) {
    size_ += bytes.size();
    if (pending_.size() + bytes.size() <= most_pending_bytes) {
        pending_.insert(pending_.end(), bytes.begin(), bytes.end());
        return;
    }
    write_now(pending_);
    pending_.clear();
    write_now(bytes);
}

void OutputFile::write(std::string_view text) {
    write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

void OutputFile::write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
    size_ = std::max<std::uint64_t>(size_, offset + bytes.size());
    if (temporary_) {
        if (::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail_with_errno();
        write_now(bytes);
    } else {
        pending_.resize(size_);
        std::copy(bytes.begin(), bytes.end(), pending_.data() + offset);
    }
}

std::uint64_t OutputFile::finish() {
    write_now(std::exchange(pending_, {}));
    // A network file system may report a full disk only now.
    if (::close(std::exchange(descriptor_, -1)) != 0) fail_with_errno();
    return size_;
}

void OutputFile::commit() {
    try {
        if (temporary_) temporary_->rename_to(target_);
    } catch (const std::system_error& error) {
        fail(error.code().message());
    }
    temporary_.reset();
}

void OutputFile::write_now(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail_with_errno();
        if (written > 0) bytes = bytes.subspan(written);
    }
}

void OutputFile::fail(std::string_view cause) const {
    throw Error(fmt::format("cannot write {}: {}", name_, cause));
}

void OutputFile::fail_with_errno() const {
    fail(std::generic_category().message(errno));
}

}  // namespace texkiln::image
