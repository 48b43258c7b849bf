// The options that several subcommands share.
#pragma once

#include <initializer_list>
#include <vector>

#include "cli/commands.h"
#include "core/bake/backend.h"
#include "core/bake/request.h"

namespace texkiln::cli {

/// Which preset, with what values, and which of its outputs.
Options preset_options(bake::Request& request);

Option depth_option(bake::Request& request);

Option depfile_option(std::optional<Argument>& depfile);

Option backend_option(bake::MachineRequest& machine);

Options machine_options(bake::MachineRequest& machine);

Options joined(std::initializer_list<Options> groups);

}  // namespace texkiln::cli
