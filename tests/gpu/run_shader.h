// Runs a whole compute shader that somebody else wrote.
#pragma once

#include <string>
#include <vector>

#include "core/gpu/device.h"
#include "core/gpu/gl_objects.h"

namespace texkiln::test {

/// The one device that a test program uses. TEXKILN_TEST_DEVICE picks another than the best.
const gpu::Device& test_device();

/// A shader that writes floats to the storage buffer or the r32f image buffer at binding 0.
class PlainShader {
public:
    PlainShader(const std::string& source, std::size_t floats);

    /// Returns when the shader has finished.
    void dispatch(int groups_x, int groups_y);

    /// As dispatch, and reads the floats back.
    const std::vector<float>& run(int groups_x, int groups_y);

private:
    const gpu::Gl& gl_;
    gpu::ShaderProgram program_;
    gpu::Buffer buffer_;
    std::vector<float> values_;
};

}  // namespace texkiln::test
