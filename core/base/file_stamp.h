// Tells, without reading a file, whether it has been saved again.
#pragma once

#include <sys/stat.h>

#include <chrono>
#include <ctime>
#include <filesystem>

namespace texkiln {

/// A missing file has all zeros.
struct FileStamp {
    std::chrono::nanoseconds changed = {};
    ino_t inode = 0;
    off_t bytes = 0;

    bool operator==(const FileStamp&) const = default;

    static FileStamp of(const std::filesystem::path& path) {
        struct stat status = {};
        if (::stat(path.c_str(), &status) != 0) return {};
        return {since_epoch(status.st_ctim), status.st_ino, status.st_size};
    }

    /// By the clock that sets `changed`.
    static std::chrono::nanoseconds now() {
        timespec time = {};
        ::clock_gettime(CLOCK_REALTIME_COARSE, &time);
        return since_epoch(time);
    }

private:
    static std::chrono::nanoseconds since_epoch(const timespec& time) {
        return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    }
};

}  // namespace texkiln
