#include "cli/options.h"

namespace texkiln::cli {

Options preset_options(bake::Request& request) {
    preset::Overrides& set = request.overrides;
    return {
        {"PRESET", "", "A file, a built-in name, or - for standard input", &request.preset, true},
        {"--size", "N|WxH|WxHxD", "N sets the longest axis and keeps the proportions", &set.size},
        {"--seed", "N", "0 to 4294967295", &set.seed},
        {"--set", "NAME=VALUE", "Set a param; may be repeated", &set.params},
        {"--frames", "N", "The length of the animation", &set.frames},
        {"--origin", "X,Y[,Z]", "Move over the field, in units of p", &set.origin},
        {"--samples", "N", "Samples in each texel, to smooth hard edges [1]", &set.samples},
        {"--output", "NAME", "Only this output; may be repeated", &request.outputs},
    };
}

Option depth_option(bake::Request& request) {
    return {"--depth", "8|16|half|float", "How samples are stored [by the output and the format]",
            &request.depth};
}

Option depfile_option(std::optional<Argument>& depfile) {
    return {"--depfile", "FILE", "List the files that were read, for Make or Ninja", &depfile};
}

Option backend_option(bake::MachineRequest& machine) {
    return {"--backend", "cpu|gpu|auto", "Only the CPU gives the same bytes everywhere [cpu]",
            &machine.backend};
}

Options machine_options(bake::MachineRequest& machine) {
    return {
        {"--device", "N", "Which GPU, as 'texkiln devices' numbers them [the best]",
         &machine.device},
        {"--threads", "N", "Never changes the bytes [one for each core]", &machine.threads},
        {"--simd", "NAME", "auto, avx512, avx2, neon or portable; never changes the bytes [auto]",
         &machine.simd},
    };
}

Options joined(std::initializer_list<Options> groups) {
    Options all;
    for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
    return all;
}

}  // namespace texkiln::cli
