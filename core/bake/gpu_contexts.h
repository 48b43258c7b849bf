// Keeps GPUs open from one job to the next, since opening one takes longer than most jobs do.
#pragma once

#include <future>
#include <map>
#include <memory>
#include <mutex>

#include "core/base/worker.h"
#include "core/gpu/device.h"

namespace texkiln::bake {

/// A device, and the one thread that may use it. The tasks of several jobs take turns there, so
/// each task must bind all that it needs.
class GpuContext {
public:
    explicit GpuContext(const gpu::DeviceChoice& choice);
    GpuContext(const GpuContext&) = delete;
    GpuContext& operator=(const GpuContext&) = delete;
    ~GpuContext();

    /// Waits until it is open. Throws gpu::Unavailable, each time, if it could not be.
    const gpu::Device& device() const;

    Worker& worker() { return worker_; }

private:
    std::unique_ptr<gpu::Device> device_;
    Worker worker_;
    std::shared_future<void> opened_;
};

class GpuContexts {
public:
    /// The same context for the same choice. Any thread may ask.
    std::shared_ptr<GpuContext> get(const gpu::DeviceChoice& choice);

private:
    std::mutex mutex_;
    std::map<std::pair<std::optional<int>, bool>, std::shared_ptr<GpuContext>> contexts_;
};

}  // namespace texkiln::bake
