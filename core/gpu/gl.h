// The OpenGL functions that we call. They are looked up at run time, so nothing links to a driver.
#pragma once

#include <GL/glcorearb.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace texkiln::gpu {

/// Becomes any of OpenGL's function pointers.
struct Address {
    void (*function)();

    template <class Function>
    operator Function*() const {
        return reinterpret_cast<Function*>(function);
    }
};

struct Gl {
    Address (*find)(const char* name);

    PFNGLACTIVETEXTUREPROC active_texture = find("glActiveTexture");
    PFNGLATTACHSHADERPROC attach_shader = find("glAttachShader");
    PFNGLBINDBUFFERPROC bind_buffer = find("glBindBuffer");
    PFNGLBINDBUFFERBASEPROC bind_buffer_base = find("glBindBufferBase");
    PFNGLBINDBUFFERRANGEPROC bind_buffer_range = find("glBindBufferRange");
    PFNGLBINDIMAGETEXTUREPROC bind_image_texture = find("glBindImageTexture");
    PFNGLBINDTEXTUREPROC bind_texture = find("glBindTexture");
    PFNGLBUFFERDATAPROC buffer_data = find("glBufferData");
    PFNGLBUFFERSUBDATAPROC buffer_sub_data = find("glBufferSubData");
    PFNGLCLIENTWAITSYNCPROC client_wait_sync = find("glClientWaitSync");
    PFNGLCOMPILESHADERPROC compile_shader = find("glCompileShader");
    PFNGLCOPYBUFFERSUBDATAPROC copy_buffer_sub_data = find("glCopyBufferSubData");
    PFNGLCREATEPROGRAMPROC create_program = find("glCreateProgram");
    PFNGLCREATESHADERPROC create_shader = find("glCreateShader");
    PFNGLDELETEBUFFERSPROC delete_buffers = find("glDeleteBuffers");
    PFNGLDELETEPROGRAMPROC delete_program = find("glDeleteProgram");
    PFNGLDELETESHADERPROC delete_shader = find("glDeleteShader");
    PFNGLDELETESYNCPROC delete_sync = find("glDeleteSync");
    PFNGLDELETETEXTURESPROC delete_textures = find("glDeleteTextures");
    PFNGLDISPATCHCOMPUTEPROC dispatch_compute = find("glDispatchCompute");
    PFNGLFENCESYNCPROC fence_sync = find("glFenceSync");
    PFNGLFINISHPROC finish = find("glFinish");
    PFNGLFLUSHPROC flush = find("glFlush");
    PFNGLGENBUFFERSPROC gen_buffers = find("glGenBuffers");
    PFNGLGENTEXTURESPROC gen_textures = find("glGenTextures");
    PFNGLGETBUFFERSUBDATAPROC get_buffer_sub_data = find("glGetBufferSubData");
    PFNGLGETERRORPROC get_error = find("glGetError");
    PFNGLGETINTEGER64VPROC get_integer64v = find("glGetInteger64v");
    PFNGLGETINTEGERI_VPROC get_integeri_v = find("glGetIntegeri_v");
    PFNGLGETPROGRAMINFOLOGPROC get_program_info_log = find("glGetProgramInfoLog");
    PFNGLGETPROGRAMIVPROC get_programiv = find("glGetProgramiv");
    PFNGLGETSHADERINFOLOGPROC get_shader_info_log = find("glGetShaderInfoLog");
    PFNGLGETSTRINGPROC get_string = find("glGetString");
    PFNGLLINKPROGRAMPROC link_program = find("glLinkProgram");
    PFNGLMEMORYBARRIERPROC memory_barrier = find("glMemoryBarrier");
    PFNGLPIXELSTOREIPROC pixel_storei = find("glPixelStorei");
    PFNGLSHADERSOURCEPROC shader_source = find("glShaderSource");
    PFNGLTEXBUFFERPROC tex_buffer = find("glTexBuffer");
    PFNGLTEXSTORAGE3DPROC tex_storage_3d = find("glTexStorage3D");
    PFNGLTEXSUBIMAGE3DPROC tex_sub_image_3d = find("glTexSubImage3D");
    PFNGLUNIFORM4IPROC uniform4i = find("glUniform4i");
    PFNGLUSEPROGRAMPROC use_program = find("glUseProgram");

    std::int64_t limit(GLenum name) const;

    /// Throws an Error if any call since the last check failed. `doing` words it: "reading back".
    void check(std::string_view doing) const;

    /// Compiles and links one compute shader, or throws an Error with the driver's message.
    GLuint compile(const std::string& source) const;
};

}  // namespace texkiln::gpu
