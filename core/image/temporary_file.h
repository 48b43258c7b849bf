// A file under a temporary name, which neither an exception nor a signal leaves behind.
#pragma once

#include <filesystem>
#include <list>
#include <string>

namespace texkiln::image {

/// Failures are thrown as std::system_error, for the caller knows which path the user asked for.
class TemporaryFile {
public:
    /// Creates a hidden, empty file in `folder`, under a name that no other process has taken.
    explicit TemporaryFile(const std::filesystem::path& folder);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;

    /// Removes the file, unless it was renamed.
    ~TemporaryFile();

    /// Open for writing. Closing it is up to the caller.
    int descriptor() const { return descriptor_; }

    void rename_to(const std::filesystem::path& target);

    /// See remove_unfinished_files.
    static void remove_all() noexcept;

    /// Removes those in the folder whose processes, on any machine, were killed outright.
    static void remove_abandoned(const std::filesystem::path& folder);

private:
    std::list<std::string>::iterator name_;
    int descriptor_ = -1;
    int keeper_ = -1;  ///< Keeps the file's lock, a sign of life, after `descriptor` is closed.
    bool renamed_ = false;
};

}  // namespace texkiln::image
