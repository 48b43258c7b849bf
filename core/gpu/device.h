// Finds GPUs through EGL and opens them, with no display and no window.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.h"

namespace texkiln::gpu {

struct Gl;
class Programs;

/// There is no libEGL, or no device that will do.
class Unavailable : public Error {
public:
    using Error::Error;
};

struct DeviceInfo {
    int index = 0;
    std::string renderer;
    std::string version;
    bool software = false;
    std::string problem;  ///< Why it cannot be used; empty if it can.
};

/// An OpenGL 4.3 context. It is current on the thread that opened it, and only for use there.
class Device {
public:
    virtual ~Device() = default;
    virtual const DeviceInfo& info() const = 0;
    virtual const Gl& gl() const = 0;
    virtual Programs& programs() const = 0;
};

struct DeviceChoice {
    std::optional<int> index;  ///< Otherwise the first that works, with hardware before software.
    bool hardware_only = false;
};

/// These two throw Unavailable.
std::unique_ptr<Device> open_device(const DeviceChoice& choice);
std::vector<DeviceInfo> list_devices();

}  // namespace texkiln::gpu
