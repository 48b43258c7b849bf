// texkiln render, on which other subcommands build.
#pragma once

#include "cli/options.h"

namespace texkiln::cli {

class Render : public Command {
public:
    Description describe() override;
    void run() override;

protected:
    bake::Request request_;

private:
    void print_plan(const bake::Job& job) const;

    bake::MachineRequest machine_;
    bool json_ = false;
    bool dry_run_ = false;
};

}  // namespace texkiln::cli
