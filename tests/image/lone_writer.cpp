// Writes PATH as an EXR, in a process of its own that links no image library.
//
// With a second argument, threads keep starting files beside PATH until a signal ends the process.
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <iostream>
#include <thread>

#include "core/base/error.h"
#include "core/image/writer.h"

namespace {

using namespace texkiln::image;

void write_exr(const char* path) {
    constexpr int size = 64;
    const FileSpec spec = {&format_for("exr"), Depth::f32, 1, size, size};
    const auto writer = open_writer(path, spec);
    Band band = {.rows = size};
    band.bytes.resize(size * spec.row_bytes());
    for (int y = 0; y < size; ++y) {
        std::fill_n(reinterpret_cast<float*>(band.bytes.data()) + y * size, size, y);
    }
    writer->encode(band);
    writer->append(band);
    writer->finish();
    writer->commit();
}

void start_files_until_refused(const char* path) {
    try {
        std::unique_ptr<Writer> writer;
        while (true) writer = open_writer(path, {&format_for("raw"), Depth::u8, 1, 1, 1});
    } catch (const texkiln::Error&) {
        return;
    }
}

void get_interrupted(const char* path) {
    std::signal(SIGTERM, [](int) {
        remove_unfinished_files();  // NOLINT(bugprone-signal-handler): it is async-signal-safe.
        ::_exit(0);
    });
    const auto idle = open_writer(path, {&format_for("png"), Depth::u8, 1, 1, 1});
    const std::jthread first(start_files_until_refused, path);
    const std::jthread second(start_files_until_refused, path);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    ::kill(::getpid(), SIGTERM);
}

}  // namespace

int main(int count, char** arguments) {
    try {
        (count > 2 ? get_interrupted : write_exr)(arguments[1]);
        return 0;
    } catch (const texkiln::Error& error) {
        std::cerr << error.what();
        return 1;
    }
}
