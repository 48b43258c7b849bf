// What goes to standard error, and the exit status that goes with it.
#pragma once

#include "core/base/error.h"

namespace texkiln::cli {

enum Status { done = 0, failed = 1, bad_command_line = 2, no_gpu = 3 };

/// Whether standard error is a terminal that can redraw a line.
bool on_terminal();

/// In colour on a terminal, unless NO_COLOR is set.
void print(const Diagnostic& diagnostic);

/// Prints what went wrong, and returns the status that it calls for.
Status report(const Error& error);

}  // namespace texkiln::cli
