#include "tests/gpu/run_shader.h"

#include <cstdlib>

namespace texkiln::test {

const gpu::Device& test_device() {
    // Never closed, since drivers may be gone by the time that static objects are destroyed.
    static const gpu::Device* const device = [] {
        gpu::DeviceChoice choice;
        if (const char* const index = std::getenv("TEXKILN_TEST_DEVICE"))
            choice.index = std::stoi(index);
        return gpu::open_device(choice).release();
    }();
    return *device;
}

PlainShader::PlainShader(const std::string& source, std::size_t floats)
    : gl_(test_device().gl()),
      program_(make_program(gl_, source)),
      buffer_(make_buffer(gl_, floats * sizeof(float), GL_STREAM_READ)),
      values_(floats) {}

void PlainShader::dispatch(int groups_x, int groups_y) {
    gl_.use_program(program_.name());
    gl_.bind_buffer_base(GL_SHADER_STORAGE_BUFFER, 0, buffer_.name());
    const gpu::Texture view = make_view(gl_, buffer_, GL_R32F);
    gl_.bind_image_texture(0, view.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
    gl_.dispatch_compute(groups_x, groups_y, 1);
    gl_.finish();
}

const std::vector<float>& PlainShader::run(int groups_x, int groups_y) {
    dispatch(groups_x, groups_y);
    gl_.memory_barrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl_.get_buffer_sub_data(GL_SHADER_STORAGE_BUFFER, 0, values_.size() * sizeof(float),
                            values_.data());
    gl_.check("running a test's shader");
    return values_;
}

}  // namespace texkiln::test
