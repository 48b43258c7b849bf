// Owners of OpenGL objects.
#pragma once

#include <functional>
#include <utility>

#include "core/gpu/gl.h"

namespace texkiln::gpu {

template <class Name>
class Owned {
public:
    Owned() = default;
    Owned(Name name, std::function<void(Name)> release)
        : name_(name), release_(std::move(release)) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    ~Owned() {
        if (release_) release_(name_);
    }

    Owned& operator=(Owned&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(release_, other.release_);
        return *this;
    }

    Name name() const { return name_; }

private:
    Name name_ = {};
    std::function<void(Name)> release_;
};

using Buffer = Owned<GLuint>;
using Texture = Owned<GLuint>;
using ShaderProgram = Owned<GLuint>;
using Fence = Owned<GLsync>;

inline Buffer make_buffer(const Gl& gl, std::size_t bytes, GLenum usage,
                          const void* data = nullptr) {
    GLuint name = 0;
    gl.gen_buffers(1, &name);
    gl.bind_buffer(GL_COPY_WRITE_BUFFER, name);
    gl.buffer_data(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), data, usage);
    return {name, [&gl](GLuint buffer) { gl.delete_buffers(1, &buffer); }};
}

/// It is left bound to `target`.
inline Texture make_texture(const Gl& gl, GLenum target) {
    GLuint name = 0;
    gl.gen_textures(1, &name);
    gl.bind_texture(target, name);
    return {name, [&gl](GLuint texture) { gl.delete_textures(1, &texture); }};
}

/// Lets shaders write `buffer` as an array of `format`.
inline Texture make_view(const Gl& gl, const Buffer& buffer, GLenum format) {
    Texture view = make_texture(gl, GL_TEXTURE_BUFFER);
    gl.tex_buffer(GL_TEXTURE_BUFFER, format, buffer.name());
    return view;
}

inline ShaderProgram make_program(const Gl& gl, const std::string& source) {
    return {gl.compile(source), gl.delete_program};
}

/// Is signalled when all that came before it is done.
inline Fence make_fence(const Gl& gl) {
    return {gl.fence_sync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), gl.delete_sync};
}

}  // namespace texkiln::gpu
