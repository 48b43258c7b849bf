// Keeps a device's latest shaders, since the jobs of a sweep mostly have the same ones.
#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <string>

#include "core/gpu/gl_objects.h"

namespace texkiln::gpu {

class Programs {
public:
    explicit Programs(const Gl& gl) : gl_(gl) {}

    /// Throws an Error if the driver refuses it.
    std::shared_ptr<const ShaderProgram> compiled(const std::string& source) {
        const auto found = std::ranges::find(latest_first_, source, &Entry::source);
        if (found != latest_first_.end()) {
            latest_first_.splice(latest_first_.begin(), latest_first_, found);
        } else {
            latest_first_.push_front(
                {source, std::make_shared<ShaderProgram>(make_program(gl_, source))});
            if (latest_first_.size() > most_kept) latest_first_.pop_back();
        }
        return latest_first_.front().program;
    }

private:
    static constexpr std::size_t most_kept = 64;

    struct Entry {
        std::string source;
        std::shared_ptr<const ShaderProgram> program;
    };

    const Gl& gl_;
    std::list<Entry> latest_first_;
};

}  // namespace texkiln::gpu
