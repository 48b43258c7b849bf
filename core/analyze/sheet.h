// Draws an analysis as one labelled picture, with a row of panels for each channel.
#pragma once

#include <span>

#include "core/analyze/findings.h"
#include "core/base/argument.h"

namespace texkiln::analyze {

/// "grey" for a lone channel, else "red" to "alpha".
std::string_view channel_name(std::size_t index, std::size_t channels);

void write_sheet(const Subject& subject, std::span<const Findings> findings, const Argument& path);

}  // namespace texkiln::analyze
