#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <future>

#include "tests/image/error_from.h"
#include "tests/image/picture.h"
#include "tests/image/scratch_folder.h"

namespace texkiln::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

std::vector<Picture> one_of_each_format(int size) {
    std::vector<Picture> pictures;
    for (const image::Format& format : image::formats()) {
        if (format.container == image::Container::c_header) continue;  // It holds its file's name.
        pictures.push_back(paint(spec_for(format.extensions.front(), size, size), white_noise));
    }
    return pictures;
}

/// Its file holds just "ab".
Picture two_letters() {
    return {.spec = spec_for("raw", 1, 1), .bytes = {'a', 'b'}};
}

std::string error_writing(const fs::path& path, const Picture& picture = two_letters()) {
    return error_from([&] { write(path, picture); });
}

TEST_CASE("a file appears only on commit") {
    const ScratchFolder folder;
    const auto writer = start_writing(folder / "a", two_letters());
    writer->finish();
    CHECK_FALSE(fs::exists(folder / "a"));
    writer->commit();
    CHECK(folder.names() == Names{"a"});
    CHECK(read_file(folder / "a") == "ab");
}

TEST_CASE("an abandoned writer leaves the earlier file whole, and nothing else") {
    const ScratchFolder folder;
    std::ofstream(folder / "a") << "earlier";
    for (const Picture& picture : one_of_each_format(40)) {
        CAPTURE(picture.spec.format->name);
        open_writer(folder / "a", picture.spec);
        start_writing(folder / "a", picture);
        start_writing(folder / "a", picture)->finish();
        CHECK(folder.names() == Names{"a"});
        CHECK(read_file(folder / "a") == "earlier");
    }
}

TEST_CASE("a full device is noticed in every format") {
    for (const int size : {2, 300}) {
        for (const Picture& picture : one_of_each_format(size)) {
            CAPTURE(picture.spec.format->name);
            CHECK(error_writing("/dev/full", picture) ==
                  "cannot write '/dev/full': No space left on device");
        }
    }
}

TEST_CASE("a write that fails part-way through a file leaves nothing") {
    const ScratchFolder folder;
    for (const Picture& picture : one_of_each_format(300)) {
        CAPTURE(picture.spec.format->name);
        rlimit earlier = {};
        ::getrlimit(RLIMIT_FSIZE, &earlier);
        const rlimit tight = {.rlim_cur = 20000, .rlim_max = earlier.rlim_max};
        const auto earlier_handler = std::signal(SIGXFSZ, SIG_IGN);
        ::setrlimit(RLIMIT_FSIZE, &tight);
        const std::string error = error_writing(folder / "a", picture);
        ::setrlimit(RLIMIT_FSIZE, &earlier);
        std::signal(SIGXFSZ, earlier_handler);

        CHECK(error == "cannot write '" + (folder / "a").string() + "': File too large");
        CHECK(folder.names().empty());
    }
}

TEST_CASE("a pipe receives the same bytes as a file, and stays a pipe") {
    const ScratchFolder folder;
    REQUIRE(::mkfifo((folder / "pipe").c_str(), 0600) == 0);
    for (const Picture& picture : one_of_each_format(300)) {
        CAPTURE(picture.spec.format->name);
        write(folder / "file", picture);
        auto received = std::async(std::launch::async, read_file, folder / "pipe");
        write(folder / "pipe", picture);
        CHECK((received.get() == read_file(folder / "file")));
        CHECK(fs::is_fifo(folder / "pipe"));
    }
}

TEST_CASE("'-' and /dev/stdout add to standard output, and leave it open") {
    const ScratchFolder folder;
    const std::vector<Picture> pictures = one_of_each_format(40);
    std::string expected;
    for (const Picture& picture : pictures) {
        write(folder / "file", picture);
        expected += read_file(folder / "file");
    }

    const int earlier = ::dup(STDOUT_FILENO);
    const int captured = ::creat((folder / "captured").c_str(), 0600);
    ::dup2(captured, STDOUT_FILENO);
    std::string errors;
    for (const Picture& picture : pictures) errors += error_writing("-", picture);
    errors += error_writing("/dev/stdout");
    ::dup2(earlier, STDOUT_FILENO);
    ::close(earlier);
    ::close(captured);

    CHECK(errors.empty());
    CHECK((read_file(folder / "captured") == expected + "ab"));
}

TEST_CASE("links are written through, even to a file that does not exist yet") {
    const ScratchFolder folder;
    fs::create_symlink("second", folder / "first");
    fs::create_symlink("inner/target", folder / "second");
    write(folder / "first", two_letters());
    CHECK(fs::is_symlink(folder / "first"));
    CHECK(fs::is_symlink(folder / "second"));
    CHECK(read_file(folder / "inner/target") == "ab");
}

TEST_CASE("missing folders are made, and a name may be as long as the system allows") {
    const ScratchFolder folder;
    const fs::path path = folder / "x/y" / std::string(255, 'n');
    write(path, two_letters());
    CHECK(read_file(path) == "ab");
}

TEST_CASE("a path that cannot be a file is an error that gives the cause") {
    const ScratchFolder folder;
    std::ofstream(folder / "file") << "x";
    fs::create_symlink("circle", folder / "circle");
    const auto check = [](const fs::path& path, const std::string& cause) {
        CHECK(error_writing(path) == "cannot write '" + path.string() + "': " + cause);
    };
    check("", "the path is empty");
    check(folder.path(), "it is a folder");
    check(folder / "new/", "it is a folder");
    check(folder / "file/a", "Not a directory");
    check(folder / "circle", "Too many levels of symbolic links");
    check(folder / std::string(256, 'n'), "File name too long");
    CHECK(folder.names() == Names{"circle", "file"});
}

TEST_CASE("permissions follow the umask") {
    const ScratchFolder folder;
    const mode_t earlier = ::umask(027);
    write(folder / "a", two_letters());
    ::umask(earlier);
    CHECK(fs::status(folder / "a").permissions() == static_cast<fs::perms>(0640));
}

TEST_CASE("a temporary name that another process holds is passed over") {
    const ScratchFolder folder;
    const auto writer = start_writing(folder / "a", two_letters());
    const std::string name = folder.names().at(0);
    const std::size_t serial_at = name.rfind('-') + 1;
    const std::string next =
        name.substr(0, serial_at) + std::to_string(std::stoi(name.substr(serial_at)) + 1) + ".tmp";
    std::ofstream(folder / next) << "theirs";

    write(folder / "b", two_letters());
    CHECK(read_file(folder / next) == "theirs");
    CHECK(read_file(folder / "b") == "ab");
}

}  // namespace
}  // namespace texkiln::test
