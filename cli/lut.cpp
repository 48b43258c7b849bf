// texkiln lut
#include "cli/render.h"

namespace texkiln::cli {
namespace {

class Lut final : public Render {
public:
    Description describe() override {
        Options options = Render::describe().options;
        options.front().help = "asin, sine, linear, normal, asin-arc, or any other preset";
        options.front().required = false;
        options.insert(
            options.begin() + 1,
            {"--expr", "EXPR", "A formula in x, which runs from 0 to 1 along the long axis",
             &request_.formula});
        return {"lut", "Bake a look-up table: a preset, or a formula", options,
                "  texkiln lut asin\n"
                "  texkiln lut asin --size 1024x1 --depth 16 -o asin.h\n"
                "  texkiln lut --expr 'pow(x, 2.2)' -o gamma.csv --depth float"};
    }

    void run() override {
        if (request_.preset.empty() == !request_.formula) {
            throw Error(Argument("lut", request_.preset).where,
                        "give either the name of a LUT or --expr", "for example: texkiln lut asin");
        }
        Render::run();
    }
};

}  // namespace

std::unique_ptr<Command> lut_command() {
    return std::make_unique<Lut>();
}

}  // namespace texkiln::cli
