// Sharing decoded images between jobs.
#include "core/nodes/picture_planes.h"

#include <doctest/doctest.h>

#include <fstream>
#include <thread>

#include "core/base/file_stamp.h"
#include "tests/image/scratch_folder.h"

namespace texkiln::test {
namespace {

TEST_CASE("an image is decoded once, until its file or its meaning changes") {
    const ScratchFolder folder;
    const std::filesystem::path path = folder / "a.pgm";
    const auto save = [&](int code) {
        std::ofstream(path) << "P2 1 1 255\n" << code << "\n";
        while (FileStamp::of(path).changed >= FileStamp::now()) std::this_thread::yield();
    };
    const auto plane = [&](int encoded) {
        return nodes::picture_reader(path, {1, 1, 1}, encoded)().at(0);
    };
    save(102);
    const auto first = plane(0);
    CHECK(*first->row(0) == doctest::Approx(0.4));
    CHECK(plane(0) == first);
    CHECK(*plane(1)->row(0) == doctest::Approx(0.132868).epsilon(1e-4));
    save(204);
    CHECK(*plane(0)->row(0) == doctest::Approx(0.8));
}

}  // namespace
}  // namespace texkiln::test
