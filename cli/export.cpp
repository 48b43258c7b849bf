// texkiln export
#include "core/bake/export.h"

#include <fmt/format.h>

#include "cli/options.h"
#include "core/base/text.h"

namespace texkiln::cli {
namespace {

class Export final : public Command {
public:
    Description describe() override {
        return {"export", "Print a preset as shader functions, to compute it live in an engine",
                joined({preset_options(request_),
                        {{"--lang", "glsl|hlsl", "The shading language", &language_, true}}}),
                "  texkiln export marble --lang glsl --output albedo > marble.glsl"};
    }

    void run() override {
        const std::string name = lower_case(language_->text);
        if (name != "glsl" && name != "hlsl")
            throw Error(language_->where, "expected glsl or hlsl");
        fmt::print("{}", export_shader(request_,
                                       name == "glsl" ? gpu::Language::glsl : gpu::Language::hlsl));
    }

private:
    bake::Request request_;
    std::optional<Argument> language_;
};

}  // namespace

std::unique_ptr<Command> export_command() {
    return std::make_unique<Export>();
}

}  // namespace texkiln::cli
