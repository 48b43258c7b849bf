// Files are polled by name. Unlike inotify, that follows a save by rename, a link that is changed
// and a folder that is replaced, and works on network and container mounts.
#include "cli/watch.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <thread>

#include "cli/messages.h"
#include "core/base/file_stamp.h"
#include "core/base/stopwatch.h"
#include "core/preset/library.h"

namespace texkiln::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr auto poll_interval = 40ms;

using Stamps = std::map<fs::path, FileStamp>;

/// Brings the stamps up to date, and returns whether any was not.
bool refresh(Stamps& stamps) {
    const Stamps before = stamps;
    for (auto& [path, stamp] : stamps) stamp = FileStamp::of(path);
    return stamps != before;
}

/// Returns once a file has changed and all are at rest, so that a save in steps counts as one.
void wait_for_save(Stamps stamps) {
    while (!refresh(stamps)) std::this_thread::sleep_for(poll_interval);
    do std::this_thread::sleep_for(poll_interval);
    while (refresh(stamps));
}

/// Says how it went. The files that an error points into count as inputs.
bool attempt(const std::function<void(Inputs&)>& work, Inputs& inputs) {
    const Stopwatch clock;
    try {
        work(inputs);
        std::fflush(stdout);
        fmt::print(stderr, "texkiln: done in {:.2f} s; watching for changes\n", clock.seconds());
        return true;
    } catch (const Error& error) {
        report(error);
        for (const Diagnostic& diagnostic : error.diagnostics()) {
            const auto& source = diagnostic.where.source;
            if (source && !source->is_argument) inputs.emplace_back(source->name);
        }
    } catch (const std::bad_alloc&) {
        report(Error("out of memory"));
    }
    fmt::print(stderr, "texkiln: failed; watching for changes\n");
    return false;
}

}  // namespace

Option watch_option(bool& watching) {
    return {"--watch", "", "Do it again whenever the preset or one of its inputs is saved",
            &watching};
}

void watch(const std::string& preset, const std::function<void(Inputs&)>& work) {
    if (preset == "-" || preset::find_preset(preset).file.empty()) {
        throw Error(Argument("--watch", preset).where, "only a file can be watched",
                    "start one with 'texkiln show NAME > mine.json'");
    }
    Stamps files = {{preset, {}}};
    while (true) {
        refresh(files);
        const auto start = FileStamp::now();
        Inputs inputs = {preset};
        const bool succeeded = attempt(work, inputs);

        // A failure may have come before the work met all its inputs, so the earlier ones stay.
        if (succeeded) {
            std::erase_if(files, [&](const auto& file) {
                return file.first != preset && std::ranges::count(inputs, file.first) == 0;
            });
        }
        for (const fs::path& input : inputs) {
            // A new input that changed meanwhile may have been read before that.
            const FileStamp stamp = FileStamp::of(input);
            files.emplace(input, stamp.changed < start ? stamp : FileStamp{});
        }
        Stamps awaited = files;
        if (!succeeded) {
            // Perhaps what was missing will appear beside them.
            for (const auto& [path, stamp] : files) {
                const fs::path folder = path.parent_path() / ".";
                awaited.emplace(folder, FileStamp::of(folder));
            }
        }
        wait_for_save(awaited);
    }
}

}  // namespace texkiln::cli
