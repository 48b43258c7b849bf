// Remembers what the files under a folder were made from, and keeps processes off each other's
// work.
#pragma once

#include <filesystem>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>

#include "core/batch/digest.h"

namespace texkiln::batch {

/// A hidden file in the folder, to which a line is added for each finished output. A line vouches
/// only for the content that it names, so one that is lost, torn or stale costs a render and no
/// more. Any thread may use it.
class Ledger {
public:
    /// Reads the file if it is there, and writes nothing.
    explicit Ledger(std::filesystem::path folder);

    /// Whether the file, as it is now, was made by the recipe that has this digest.
    bool vouches_for(const std::filesystem::path& file, Digest recipe);

    /// The sole right to a piece of work, which the system takes back if the process dies.
    class Claim {
    public:
        /// `file` names the work. Throws an Error if the ledger cannot be written.
        Claim(Ledger& ledger, const std::filesystem::path& file, bool wait);

        /// False if another process has it, and we would not wait. If true, the ledger knows all
        /// that earlier holders did.
        bool granted() const { return granted_; }

        void record(std::span<const std::filesystem::path> files, Digest recipe);

    private:
        Ledger& ledger_;
        std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
        bool granted_;
    };

private:
    struct Record {
        Digest recipe;
        Digest content;
    };

    Digest place_of(const std::filesystem::path& file) const;
    std::FILE* open_to_write() const;
    void catch_up(int descriptor);
    void append(int descriptor, std::string lines);
    [[noreturn]] void fail(int error_number) const;

    std::filesystem::path folder_;
    std::filesystem::path path_;

    std::mutex mutex_;  ///< Guards the next two.
    std::unordered_map<Digest, Record> records_;
    std::size_t bytes_read_ = 0;
};

}  // namespace texkiln::batch
