// texkiln render, on which other subcommands build.
#pragma once

#include "cli/options.h"
#include "cli/watch.h"

namespace texkiln::cli {

/// The options of render that say what to make and how, which a job in a batch takes too.
Options job_options(bake::Request& request, bake::MachineRequest& machine,
                    std::optional<Argument>& depfile);

class Render : public Command {
public:
    Description describe() override;
    void run() override;

protected:
    bake::Request request_;

private:
    void render_once(const bake::Machine& machine, Inputs& inputs) const;
    void print_plan(const bake::Job& job) const;

    bake::MachineRequest machine_;
    std::optional<Argument> depfile_;
    bool json_ = false;
    bool dry_run_ = false;
    bool watch_ = false;
};

}  // namespace texkiln::cli
