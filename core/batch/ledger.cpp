// Locks are on bytes of the ledger, beyond its end if need be. The first byte stands for the right
// to read or change the ledger, and each other byte for a piece of work. These are POSIX locks,
// which network file systems pass on to their server.
#include "core/batch/ledger.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <cstring>

#include "core/base/error.h"

namespace texkiln::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ledger_name = ".texkiln-ledger";
constexpr std::size_t word_bytes = 17;  // Hex digits, and a space or the end of the line.
constexpr std::size_t line_bytes = 3 * word_bytes;
constexpr std::size_t spare_lines = 256;

std::string line_for(Digest place, Digest recipe, Digest content) {
    return fmt::format("{:016x} {:016x} {:016x}\n", place, recipe, content);
}

/// False only if another holds the byte. Where there are no locks, work may be done twice.
bool set_lock(int descriptor, off_t byte, short type, bool wait) {
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
    while (::fcntl(descriptor, wait ? F_OFD_SETLKW : F_OFD_SETLK, &lock) != 0) {
        if (errno != EINTR) return errno != EAGAIN && errno != EACCES;
    }
    return true;
}

class Turn {
public:
    Turn(int descriptor, short type) : descriptor_(descriptor) {
        set_lock(descriptor_, 0, type, /*wait=*/true);
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { set_lock(descriptor_, 0, F_UNLCK, /*wait=*/false); }

private:
    int descriptor_;
};

}  // namespace

Ledger::Ledger(fs::path folder) : folder_(std::move(folder)), path_(folder_ / ledger_name) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path_.c_str(), "re"),
                                                               std::fclose);
    if (!file) return;
    const Turn turn(fileno(file.get()), F_RDLCK);
    catch_up(fileno(file.get()));
}

Digest Ledger::place_of(const fs::path& file) const {
    return digest_of(file.lexically_proximate(folder_).native());
}

bool Ledger::vouches_for(const fs::path& file, Digest recipe) {
    const Digest place = place_of(file);
    std::unique_lock lock(mutex_);
    const auto found = records_.find(place);
    if (found == records_.end() || found->second.recipe != recipe) return false;
    const Digest content = found->second.content;
    lock.unlock();
    return digest_of_file(file) == content;
}

void Ledger::catch_up(int descriptor) {
    const auto size =
        static_cast<std::size_t>(std::max<off_t>(::lseek(descriptor, 0, SEEK_END), 0));
    if (size < bytes_read_) bytes_read_ = 0;  // Another process has written it anew.
    if (size == bytes_read_) return;
    std::string text(size - bytes_read_, '\0');
    text.resize(std::max<ssize_t>(::pread(descriptor, text.data(), text.size(), bytes_read_), 0));
    bytes_read_ += text.size();

    // Lines are measured from their ends, so that a torn one does not spoil the next.
    for (std::size_t end = line_bytes - 1; (end = text.find('\n', end)) != text.npos; ++end) {
        std::array<Digest, 3> words = {};
        const char* word = &text[end + 1] - line_bytes;
        for (Digest& value : words) {
            std::from_chars(word, word + word_bytes, value, 16);
            word += word_bytes;
        }
        records_[words[0]] = {words[1], words[2]};
    }
}

void Ledger::append(int descriptor, std::string lines) {
    const std::lock_guard lock(mutex_);
    const Turn turn(descriptor, F_WRLCK);
    catch_up(descriptor);
    // Once most lines are superseded, start again. Renaming a new file would lose others' locks.
    if (bytes_read_ / line_bytes > 2 * records_.size() + spare_lines) {
        std::string earlier;
        for (const auto& [place, record] : records_) {
            earlier += line_for(place, record.recipe, record.content);
        }
        lines.insert(0, earlier);
        if (::ftruncate(descriptor, 0) != 0) fail(errno);
        bytes_read_ = 0;
    }
    for (std::string_view rest = lines; !rest.empty();) {
        const ssize_t written = ::write(descriptor, rest.data(), rest.size());
        if (written < 0) fail(errno);
        rest.remove_prefix(written);
    }
}

std::FILE* Ledger::open_to_write() const {
    std::error_code error;
    if (!folder_.empty()) fs::create_directories(folder_, error);
    if (error) fail(error.value());
    std::FILE* const file = std::fopen(path_.c_str(), "a+e");
    if (file == nullptr) fail(errno);
    return file;
}

void Ledger::fail(int error_number) const {
    throw Error(fmt::format("cannot write in the folder '{}': {}",
                            folder_.empty() ? "." : folder_.string(), std::strerror(error_number)));
}

Ledger::Claim::Claim(Ledger& ledger, const fs::path& file, bool wait)
    : ledger_(ledger),
      file_(ledger.open_to_write(), std::fclose),
      granted_(set_lock(fileno(file_.get()), static_cast<off_t>(1 + ledger.place_of(file) / 4),
                        F_WRLCK, wait)) {
    if (granted_) ledger_.append(fileno(file_.get()), "");
}

void Ledger::Claim::record(std::span<const fs::path> files, Digest recipe) {
    std::string lines;
    for (const fs::path& file : files) {
        if (const std::optional<Digest> content = digest_of_file(file)) {
            lines += line_for(ledger_.place_of(file), recipe, *content);
        }
    }
    ledger_.append(fileno(file_.get()), std::move(lines));
}

}  // namespace texkiln::batch
