#include "tests/support/command.h"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <fstream>

namespace texkiln::test {

void Workspace::write(const std::string& name, const std::string& text) const {
    std::ofstream(path() / name, std::ios::binary) << text;
}

Outcome Workspace::run(const std::string& command) const {
    const ScratchFolder streams;
    std::string shell = "bash";
    std::string option = "-c";
    std::string script = fmt::format(
        "set -o pipefail; unset DISPLAY WAYLAND_DISPLAY; PATH='{}':$PATH; cd '{}'\n"
        "exec </dev/null >'{}' 2>'{}'\n{}",
        TEXKILN_BUILD_DIR, path().string(), (streams / "out").string(), (streams / "err").string(),
        command);
    const std::array<char*, 4> arguments = {shell.data(), option.data(), script.data(), nullptr};
    pid_t child = 0;
    REQUIRE(posix_spawnp(&child, "bash", nullptr, nullptr, arguments.data(), environ) == 0);
    int status = 0;
    REQUIRE(waitpid(child, &status, 0) == child);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            read_file(streams / "out"), read_file(streams / "err")};
}

std::string Workspace::ok(const std::string& command) const {
    const Outcome outcome = run(command);
    INFO(command, "\n", outcome.err);
    REQUIRE(outcome.status == 0);
    CHECK(outcome.err.empty());
    return outcome.out;
}

void Workspace::check_refused(const std::string& command, const std::string& message) const {
    const Outcome outcome = run(command);
    INFO(command, "\n", outcome.err);
    CHECK(outcome.status != 0);
    CHECK(mentions(outcome.err, message));
}

std::vector<float> floats_in(const std::string& bytes) {
    std::vector<float> values(bytes.size() / sizeof(float));
    std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
    return values;
}

long Workspace::peak_bytes(const std::string& command) const {
    ok(fmt::format("/usr/bin/time -f %M -o peak {} >/dev/null", command));
    return std::stol(read("peak")) * 1024;
}

}  // namespace texkiln::test
