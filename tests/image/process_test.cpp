// What only a separate process can show: finding the module, and being interrupted.
#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>

#include "tests/image/decode.h"
#include "tests/image/scratch_folder.h"

namespace texkiln::test {
namespace {

namespace fs = std::filesystem;

/// A copy of the program in bin/, with nothing beside it.
class Installation {
public:
    Installation() {
        fs::create_directories(folder / "bin");
        fs::create_directories(folder / "lib/texkiln");
        fs::copy_file(LONE_WRITER, folder / "bin/writer");
    }

    /// Returns what it printed, after "failed: " if it did not succeed.
    std::string run(const std::string& arguments) const {
        const std::string command =
            "cd '" + folder.path().string() + "' && bin/writer " + arguments + " 2>messages";
        const bool succeeded = std::system(command.c_str()) == 0;
        return (succeeded ? "" : "failed: ") + read_file(folder / "messages");
    }

    ScratchFolder folder;
};

TEST_CASE_FIXTURE(Installation, "an installed program finds its module") {
    fs::copy(EXR_MODULE, folder / "lib/texkiln");
    REQUIRE(run("a.exr").empty());
    const Decoded decoded = decode(folder / "a.exr");
    REQUIRE(decoded.height == 64);
    for (int y = 0; y < decoded.height; ++y) CHECK(decoded.values[y * decoded.width] == y);
}

TEST_CASE_FIXTURE(Installation, "a missing or damaged module is a clear error") {
    CHECK(run("out/a.exr") == "failed: this format needs texkiln-exr-tiff.so, which is missing");
    std::ofstream(folder / "bin/texkiln-exr-tiff.so") << "damaged";
    CHECK(run("out/a.exr").starts_with("failed: cannot load texkiln-exr-tiff.so: "));
    CHECK(fs::is_empty(folder / "out"));
}

TEST_CASE_FIXTURE(Installation, "a signal leaves no file, even while threads are making more") {
    for (int attempt = 0; attempt < 20; ++attempt) {
        CHECK(run("out/a interrupted").empty());
        CHECK(fs::is_empty(folder / "out"));
    }
}

}  // namespace
}  // namespace texkiln::test
