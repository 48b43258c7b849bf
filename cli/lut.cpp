// texkiln lut
#include "cli/render.h"

namespace texkiln::cli {
namespace {

class Lut final : public Render {
public:
    Description describe() override {
        Options options = Render::describe().options;
        options.front().help =
            "asin, sine, linear, normal, brdf, black-body, identity, or any other preset";
        options.front().required = false;
        options.insert(
            options.begin() + 1,
            {{"--expr", "EXPR",
              "A formula in x, which runs from 0 to 1 along the long axis.\n"
              "For .cube, --strip or a --size of NxNxN, x is the colour to map",
              &request_.formula},
             {"--strip", "unity|unreal",
              "Lay a colour LUT out in a row of squares, for this engine", &request_.strip}});
        return {"lut", "Bake a look-up table: a preset, or a formula", options,
                "  texkiln lut asin\n"
                "  texkiln lut asin --size 1024x1 --depth 16 -o asin.h\n"
                "  texkiln lut --expr 'pow(x, 2.2)' -o gamma.csv --depth float\n"
                "  texkiln lut grade --set saturation=1.3 --size 33 -o grade.cube\n"
                "  texkiln lut --expr 'x * #ffe0c0' --strip unreal -o warm.png"};
    }

    void run() override {
        if (request_.preset.empty() == !request_.formula) {
            throw Error(Argument("lut", request_.preset).where,
                        "give either the name of a LUT or --expr", "for example: texkiln lut asin");
        }
        request_.lut = true;
        Render::run();
    }
};

}  // namespace

std::unique_ptr<Command> lut_command() {
    return std::make_unique<Lut>();
}

}  // namespace texkiln::cli
