// One job of a batch, as the manifest asks for it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "core/bake/backend.h"
#include "core/bake/request.h"
#include "core/base/option.h"
#include "core/batch/digest.h"
#include "core/batch/sweep.h"

namespace texkiln::batch {

/// What the options of a job fill in.
struct Settings {
    bake::Request request;
    bake::MachineRequest machine;
    std::optional<Argument> depfile;
};

/// What all the jobs of a manifest have in common.
struct Common {
    std::function<Options(Settings&)> options;  ///< Those that a job may have.
    bake::MachineRequest machine;               ///< For jobs that do not say.
    std::filesystem::path input_folder;
    std::filesystem::path output_folder;
};

/// Its paths start from the working folder.
class Order : public Settings {
public:
    /// Throws an Error for a key that is no option, or a value of the wrong kind.
    Order(const preset::Json& entry, const std::vector<SweptValue>& swept, const Common& common);

    /// Of the options that bear on the files' bytes, wherever the manifest and the files lie.
    Digest digest() const { return digest_; }

    /// The part of the output path that has no placeholder and no file's name.
    const std::filesystem::path& folder() const { return folder_; }

    /// Returns `step()`. An Error from it that points at a setting is made to point into the
    /// manifest.
    template <class Step>
    auto attempt(Step&& step) const {
        try {
            return step();
        } catch (const Error& error) {
            if (auto diagnostics = relocated(error)) throw Error(std::move(*diagnostics));
            throw;
        }
    }

private:
    struct Reader;

    /// Later steps read a value out of its source, so it needs one of its own.
    Argument argument(std::string text, const Span& origin);
    void place_paths(const preset::Json& entry, const Common& common);
    std::optional<std::vector<Diagnostic>> relocated(const Error& error) const;

    std::vector<std::pair<std::shared_ptr<const Source>, Span>> origins_;
    Digest digest_ = 0;
    std::filesystem::path folder_;
};

}  // namespace texkiln::batch
