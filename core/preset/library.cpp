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

std::shared_ptr<const Source> read_source(std::FILE* file, const std::string& name) {
    std::string text;
    std::array<char, 1 << 14> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
        text.append(block.data(), count);
        if (text.size() > largest_preset_bytes) {
            throw Error(fmt::format("'{}' is larger than {} MiB, the limit for a preset", name,
                                    largest_preset_bytes >> 20));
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

Found find_preset(const std::string& argument) {
    if (argument == "-") return {read_source(stdin, "<stdin>"), "stdin"};

    const auto built_in = std::ranges::find(built_in_presets(), argument, &BuiltIn::name);
    if (built_in != built_in_presets().end()) return {built_in->source(), argument};

    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(argument.c_str(), "rb"),
                                                               std::fclose);
    if (!file) throw errno == ENOENT ? not_found(argument) : unreadable(argument);
    return {read_source(file.get(), argument), std::filesystem::path(argument).stem(), argument};
}

}  // namespace texkiln::preset
