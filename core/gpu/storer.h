// Evaluates the programs of passes into planes, on a device.
#pragma once

#include <map>
#include <span>

#include "core/gpu/runner.h"

namespace texkiln::gpu {

/// Only the device's thread may use it.
class Storer {
public:
    explicit Storer(const Device& device) : device_(device) {}

    /// As filters::Storer. Each program is compiled once, and must outlive this.
    bool operator()(const ir::Program& program, ir::Moment moment, std::span<ir::Plane> planes);

private:
    const Device& device_;
    std::map<const ir::Program*, Runner> runners_;
};

}  // namespace texkiln::gpu
