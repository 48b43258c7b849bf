#include "core/gpu/gl.h"

#include <fmt/format.h>

#include <array>

#include "core/base/error.h"

namespace texkiln::gpu {
namespace {

constexpr const char* use_cpu = "--backend cpu needs no GPU";

}  // namespace

std::int64_t Gl::limit(GLenum name) const {
    GLint64 value = 0;
    get_integer64v(name, &value);
    return value;
}

void Gl::check(std::string_view doing) const {
    const GLenum error = get_error();
    if (error == GL_NO_ERROR) return;
    const std::string cause = error == GL_OUT_OF_MEMORY ? "it is out of memory"
                              : error == GL_CONTEXT_LOST
                                  ? "it was reset"
                                  : fmt::format("OpenGL error 0x{:04X}", error);
    throw Error(fmt::format("the GPU failed while {}: {}", doing, cause), use_cpu);
}

GLuint Gl::compile(const std::string& source) const {
    const GLuint shader = create_shader(GL_COMPUTE_SHADER);
    const GLuint program = create_program();
    const char* const text = source.c_str();
    shader_source(shader, 1, &text, nullptr);
    compile_shader(shader);
    attach_shader(program, shader);
    link_program(program);

    GLint linked = GL_FALSE;
    get_programiv(program, GL_LINK_STATUS, &linked);
    std::array<char, 400> log = {};
    if (linked == GL_FALSE) get_shader_info_log(shader, log.size(), nullptr, log.data());
    if (linked == GL_FALSE && log[0] == 0)
        get_program_info_log(program, log.size(), nullptr, log.data());
    delete_shader(shader);
    check("compiling");
    if (linked != GL_FALSE) return program;
    delete_program(program);
    throw Error(fmt::format("the GPU's driver could not compile the shader: {}", log.data()),
                use_cpu);
}

}  // namespace texkiln::gpu
