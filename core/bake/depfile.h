// Tells a build system which files the outputs were made from.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/bake/job.h"
#include "core/base/argument.h"

namespace texkiln::bake {

/// A rule in the part of Make's syntax that Ninja and CMake read too.
class Depfile {
public:
    /// Throws an Error if a name cannot be spelt there, or if `path` is one of the files. So make
    /// it before the work, and write it after.
    Depfile(const Argument& path, const Paths& outputs, const Paths& inputs);
    Depfile(const Argument& path, const Job& job);

    const std::filesystem::path& path() const { return path_; }

    void write() const;

private:
    std::filesystem::path path_;
    std::string text_;
};

}  // namespace texkiln::bake
