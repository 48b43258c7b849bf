#include "core/preset/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "core/base/text.h"

namespace texkiln::preset {
namespace {

Error unreadable(const std::string& name) {
    return Error(fmt::format("cannot read '{}': {}", name, std::strerror(errno)));
}

std::shared_ptr<const Source> read_source(std::FILE* file, const std::string& name,
                                          std::size_t most_bytes, std::string_view kind) {
    std::string text;
    std::array<char, 1 << 14> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        text.append(block.data(), count);
        if (text.size() > most_bytes) {
            throw Error(fmt::format("'{}' is larger than {} MiB, the limit for {}", name,
                                    most_bytes >> 20, kind));
        }
    }
    if (std::ferror(file) != 0) throw unreadable(name);
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    return std::make_shared<const Source>(Source{name, std::move(text)});
}

Error not_found(const std::string& argument) {
    std::error_code ignored;
    std::string hint = std::filesystem::exists(argument + ".json", ignored)
                           ? fmt::format("did you mean '{}.json'?", argument)
                           : did_you_mean(std::filesystem::path(argument).stem().string(),
                                          names_of(built_in_presets()));
    return Error(fmt::format("there is no file or built-in preset '{}'", argument),
                 hint.empty() ? "'texkiln list' shows the built-in presets" : std::move(hint));
}

}  // namespace

std::shared_ptr<const Source> BuiltIn::source() const {
    return std::make_shared<const Source>(Source{std::string(name), std::string(text)});
}

std::shared_ptr<const Source> read_text(const std::string& path, std::size_t most_bytes,
                                        std::string_view kind) {
    if (path == "-") return read_source(stdin, "<stdin>", most_bytes, kind);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                               std::fclose);
    if (!file) throw unreadable(path);
    return read_source(file.get(), path, most_bytes, kind);
}

Found find_preset(const std::string& argument, const std::filesystem::path& folder) {
    const auto read = [](const std::string& path) {
        return read_text(path, largest_preset_bytes, "a preset");
    };
    if (argument == "-") return {read(argument), "stdin"};

    const auto built_in = std::ranges::find(built_in_presets(), argument, &BuiltIn::name);
    if (built_in != built_in_presets().end()) return {built_in->source(), argument};

    const std::filesystem::path path = folder / argument;
    std::error_code failure;
    if (!std::filesystem::exists(path, failure) && !failure) throw not_found(path);
    return {read(path), path.stem(), path};
}

}  // namespace texkiln::preset
