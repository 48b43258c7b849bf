#include "core/image/temporary_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>

namespace texkiln::image {
namespace {

std::list<std::string> unfinished;
std::mutex unfinished_mutex;
std::atomic<int> changes_under_way = 0;
std::atomic<bool> stopping = false;

/// Keeps a signal handler, which cannot take a mutex, away while the set of files changes.
///
/// A handler on another thread waits for the change to end, and none can run on this one. Nothing
/// may allocate meanwhile, since the waiting handler may have interrupted the allocator.
class Change {
public:
    Change() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, &earlier_mask_);
        ++changes_under_way;
        allowed_ = !stopping;
    }
    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;
    ~Change() {
        --changes_under_way;
        pthread_sigmask(SIG_SETMASK, &earlier_mask_, nullptr);
    }

    bool allowed() const { return allowed_; }

private:
    sigset_t earlier_mask_;
    bool allowed_;
};

/// Creates the one file that `name` lists and moves the entry to `unfinished`. Returns its
/// descriptor, or the negative of an error number.
int create_listed(std::list<std::string>& name) {
    const Change change;
    if (!change.allowed()) return -EINTR;
    const int descriptor =
        ::open(name.front().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return -errno;
    // Until it is locked, another process may take it for abandoned.
    ::flock(descriptor, LOCK_EX);
    if (::access(name.front().c_str(), F_OK) != 0 && errno == ENOENT) {
        ::close(descriptor);
        return -EEXIST;
    }
    const std::lock_guard lock(unfinished_mutex);
    unfinished.splice(unfinished.end(), name);
    return descriptor;
}

}  // namespace

TemporaryFile::TemporaryFile(const std::filesystem::path& folder) {
    static std::atomic<unsigned> serial = 0;
    // The name owes nothing to the target's, which may already be as long as a name can be.
    // Containers that share a folder can also share a process id, hence the retries.
    do {
        std::list<std::string> name = {folder /
                                       fmt::format(".texkiln-{}-{}.tmp", ::getpid(), serial++)};
        name_ = name.begin();
        descriptor_ = create_listed(name);
    } while (descriptor_ == -EEXIST);
    if (descriptor_ < 0) throw std::system_error(-descriptor_, std::generic_category());
    keeper_ = ::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
}

TemporaryFile::~TemporaryFile() {
    if (keeper_ >= 0) ::close(keeper_);
    std::list<std::string> freed_after_the_change;
    const Change change;
    if (!change.allowed()) return;
    if (!renamed_) ::unlink(name_->c_str());
    const std::lock_guard lock(unfinished_mutex);
    freed_after_the_change.splice(freed_after_the_change.end(), unfinished, name_);
}

void TemporaryFile::rename_to(const std::filesystem::path& target) {
    std::filesystem::rename(*name_, target);
    renamed_ = true;
}

void TemporaryFile::remove_abandoned(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder / ".", ignored)) {
        const fs::path& path = entry.path();
        if (!path.filename().string().starts_with(".texkiln-") || path.extension() != ".tmp")
            continue;
        const int descriptor = ::open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC);
        if (descriptor < 0) continue;
        if (::flock(descriptor, LOCK_EX | LOCK_NB) == 0) ::unlink(path.c_str());
        ::close(descriptor);
    }
}

void TemporaryFile::remove_all() noexcept {
    stopping = true;
    while (changes_under_way > 0) continue;
    for (const std::string& name : unfinished) ::unlink(name.c_str());
}

}  // namespace texkiln::image
