// A libEGL.so.1 that passes everything on to the real one, except as FAKE_EGL says. It stands in
// for the drivers and the failures that a test machine does not have.
#include <GL/glcorearb.h>
#include <dlfcn.h>

#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>

namespace {

using Function = void (*)();

template <class Pointer>
Pointer real(const char* name) {
    static const auto find = reinterpret_cast<Function (*)(const char*)>(
        dlsym(dlopen(REAL_EGL, RTLD_NOW), "eglGetProcAddress"));
    return reinterpret_cast<Pointer>(find(name));
}

GLenum pending_error = GL_NO_ERROR;
int calls = 0;

GLenum get_error() {
    const GLenum error = std::exchange(pending_error, GL_NO_ERROR);
    return error != GL_NO_ERROR ? error : real<PFNGLGETERRORPROC>("glGetError")();
}

void failed_allocation(GLenum /*target*/, GLsizeiptr /*size*/, const void* /*data*/,
                       GLenum /*usage*/) {
    pending_error = GL_OUT_OF_MEMORY;
}

void broken_source(GLuint shader, GLsizei /*count*/, const GLchar* const* /*text*/,
                   const GLint* /*lengths*/) {
    const char* const text = "#version 430\n#error refused\n";
    real<PFNGLSHADERSOURCEPROC>("glShaderSource")(shader, 1, &text, nullptr);
}

void one_source_only(GLuint shader, GLsizei count, const GLchar* const* text,
                     const GLint* lengths) {
    (++calls == 1 ? real<PFNGLSHADERSOURCEPROC>("glShaderSource") : broken_source)(shader, count,
                                                                                   text, lengths);
}

/// Uses up llvmpipe's allowance of loop turns before the real work starts.
void long_loop(GLuint shader, GLsizei /*count*/, const GLchar* const* text,
               const GLint* /*lengths*/) {
    std::string source = text[0];
    source.insert(source.find("int problem"),
                  "for (int i = 0; i < 70000 * one; ++i) texel = texel * one + one - 1;\n");
    const char* const changed = source.c_str();
    real<PFNGLSHADERSOURCEPROC>("glShaderSource")(shader, 1, &changed, nullptr);
}

/// The second dispatch does nothing, and raises `Error`.
template <GLenum Error>
void lost_dispatch(GLuint x, GLuint y, GLuint z) {
    if (++calls != 2) return real<PFNGLDISPATCHCOMPUTEPROC>("glDispatchCompute")(x, y, z);
    pending_error = Error;
}

void lost_read_back(GLenum target, GLintptr offset, GLsizeiptr size, void* data) {
    if (++calls != 2)
        real<PFNGLGETBUFFERSUBDATAPROC>("glGetBufferSubData")(target, offset, size, data);
}

void tight_limit(GLenum /*name*/, GLint64* value) {
    *value = 65536;
}

void few_groups(GLenum /*name*/, GLuint /*axis*/, GLint* value) {
    *value = 3;
}

void checked_dispatch(GLuint x, GLuint y, GLuint z) {
    if (x > 3 || y > 3) pending_error = GL_INVALID_VALUE;
    real<PFNGLDISPATCHCOMPUTEPROC>("glDispatchCompute")(x, y, z);
}

const GLubyte* hardware_name(GLenum /*name*/) {
    return reinterpret_cast<const GLubyte*>("Fake 3000");
}

const char* no_traits(void* /*device*/, int /*name*/) {
    return "";
}

const char* surfaceless_only(void* /*display*/, int /*name*/) {
    return "EGL_MESA_platform_surfaceless";
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): EGL names it.
extern "C" Function eglGetProcAddress(const char* wanted) {
    const std::string_view mode = std::getenv("FAKE_EGL");
    auto found = real<Function>(wanted);
    const auto replace = [&](std::string_view when, std::string_view name, auto* function) {
        if (mode == when && name == wanted) found = reinterpret_cast<Function>(function);
    };
    replace(mode, "glGetError", get_error);
    replace("allocation", "glBufferData", failed_allocation);
    replace("compile", "glShaderSource", broken_source);
    replace("compile-once", "glShaderSource", one_source_only);
    replace("long-loop", "glShaderSource", long_loop);
    replace("reset", "glDispatchCompute", lost_dispatch<GL_CONTEXT_LOST>);
    replace("silent-reset", "glDispatchCompute", lost_dispatch<GL_NO_ERROR>);
    replace("read-back", "glGetBufferSubData", lost_read_back);
    replace("limits", "glGetInteger64v", tight_limit);
    replace("limits", "glGetIntegeri_v", few_groups);
    replace("limits", "glDispatchCompute", checked_dispatch);
    replace("hardware", "glGetString", hardware_name);
    replace("hardware", "eglQueryDeviceStringEXT", no_traits);
    replace("surfaceless", "eglQueryString", surfaceless_only);
    return found;
}
