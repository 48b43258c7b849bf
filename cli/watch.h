// --watch: does the work again whenever a file that it read is saved.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "cli/commands.h"

namespace texkiln::cli {

using Inputs = std::vector<std::filesystem::path>;

Option watch_option(bool& watching);

/// Runs `work` now and after each save, until a signal ends the process. It should put the files
/// that it reads in its argument as soon as it knows them. Its errors are printed and survived.
///
/// Throws an Error at once unless `preset` names a file.
[[noreturn]] void watch(const std::string& preset, const std::function<void(Inputs&)>& work);

}  // namespace texkiln::cli
