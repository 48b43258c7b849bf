#include "core/bake/gpu_contexts.h"

namespace texkiln::bake {

GpuContext::GpuContext(const gpu::DeviceChoice& choice)
    : opened_(worker_.run([this, choice] { device_ = gpu::open_device(choice); })) {}

GpuContext::~GpuContext() {
    worker_.run([this] { device_.reset(); }).wait();
}

const gpu::Device& GpuContext::device() const {
    opened_.get();
    return *device_;
}

std::shared_ptr<GpuContext> GpuContexts::get(const gpu::DeviceChoice& choice) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<GpuContext>& context = contexts_[{choice.index, choice.hardware_only}];
    if (!context) context = std::make_shared<GpuContext>(choice);
    return context;
}

}  // namespace texkiln::bake
