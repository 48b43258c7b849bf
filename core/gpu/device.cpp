#include "core/gpu/device.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/gpu/programs.h"

namespace texkiln::gpu {
namespace {

constexpr const char* what_to_install =
    "install libegl1 and your GPU's driver, or libegl-mesa0 and libgl1-mesa-dri for a software "
    "one; --backend cpu needs none";

/// The library stays loaded, since drivers do not survive unloading.
Address find_function(const char* name) {
    static const auto get_address = [] {
        void* const library = dlopen("libEGL.so.1", RTLD_NOW);
        void* const function = library != nullptr ? dlsym(library, "eglGetProcAddress") : nullptr;
        if (function != nullptr) return reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(function);
        throw Unavailable(fmt::format("there is no usable GPU: {}", dlerror()), what_to_install);
    }();
    return {get_address(name)};
}

struct Egl {
    PFNEGLQUERYSTRINGPROC query_string = find_function("eglQueryString");
    PFNEGLQUERYDEVICESEXTPROC query_devices = find_function("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC query_device_string = find_function("eglQueryDeviceStringEXT");
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display = find_function("eglGetPlatformDisplayEXT");
    PFNEGLINITIALIZEPROC initialize = find_function("eglInitialize");
    PFNEGLBINDAPIPROC bind_api = find_function("eglBindAPI");
    PFNEGLCREATECONTEXTPROC create_context = find_function("eglCreateContext");
    PFNEGLMAKECURRENTPROC make_current = find_function("eglMakeCurrent");
    PFNEGLDESTROYCONTEXTPROC destroy_context = find_function("eglDestroyContext");
};

bool mentions(const char* text, std::string_view word) {
    return text != nullptr && lower_case(text).find(lower_case(word)) != std::string::npos;
}

struct Candidate {
    int index;
    EGLenum platform;
    void* native;
    bool says_software;
};

/// The devices that EGL enumerates, and last the surfaceless platform, where there is one.
std::vector<Candidate> find_candidates(const Egl& egl) {
    const char* const extensions = egl.query_string(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    std::array<EGLDeviceEXT, 64> devices = {};
    EGLint count = 0;
    if (mentions(extensions, "EGL_EXT_platform_device")) {
        egl.query_devices(devices.size(), devices.data(), &count);
    }
    std::vector<Candidate> candidates;
    for (int i = 0; i < count; ++i) {
        const char* const traits = egl.query_device_string(devices[i], EGL_EXTENSIONS);
        candidates.push_back(
            {i, EGL_PLATFORM_DEVICE_EXT, devices[i], mentions(traits, "device_software")});
    }
    if (mentions(extensions, "EGL_MESA_platform_surfaceless")) {
        candidates.push_back({count, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, false});
    }
    return candidates;
}

class EglDevice final : public Device {
public:
    /// A device that does not work is left with a `problem`.
    explicit EglDevice(const Candidate& candidate)
        : display_(egl_.get_display(candidate.platform, candidate.native, nullptr)),
          info_{.index = candidate.index, .software = candidate.says_software} {
        if (display_ == EGL_NO_DISPLAY ||
            egl_.initialize(display_, nullptr, nullptr) == EGL_FALSE) {
            info_.problem = "its driver did not start";
        } else if (!make_context()) {
            info_.problem = "its driver does not offer OpenGL 4.3";
        } else {
            info_.renderer = text(GL_RENDERER);
            info_.version = text(GL_VERSION);
            for (const char* name : {"llvmpipe", "softpipe", "swiftshader"}) {
                info_.software = info_.software || mentions(info_.renderer.c_str(), name);
            }
        }
    }

    EglDevice(const EglDevice&) = delete;
    EglDevice& operator=(const EglDevice&) = delete;

    /// The display is shared by all contexts on the device, so it is left initialised.
    ~EglDevice() override {
        if (context_ == EGL_NO_CONTEXT) return;
        programs_.reset();
        egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        egl_.destroy_context(display_, context_);
    }

    const DeviceInfo& info() const override { return info_; }
    const Gl& gl() const override { return gl_; }
    Programs& programs() const override { return *programs_; }

private:
    bool make_context() {
        egl_.bind_api(EGL_OPENGL_API);
        // A driver that can is asked to report a reset, rather than carry on as if it had worked.
        for (const EGLint on_reset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
            // clang-format off
            const std::array<EGLint, 9> attributes = {
                EGL_CONTEXT_MAJOR_VERSION, 4,
                EGL_CONTEXT_MINOR_VERSION, 3,
                EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, on_reset,
                EGL_NONE};
            // clang-format on
            context_ =
                egl_.create_context(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
            if (context_ == EGL_NO_CONTEXT) continue;
            return egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) ==
                   EGL_TRUE;
        }
        return false;
    }

    std::string text(GLenum name) const {
        const GLubyte* const value = gl_.get_string(name);
        return value != nullptr ? reinterpret_cast<const char*>(value) : "";
    }

    Egl egl_;
    Gl gl_ = {find_function};
    std::unique_ptr<Programs> programs_ = std::make_unique<Programs>(gl_);
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
    DeviceInfo info_;
};

[[noreturn]] void give_up() {
    throw Unavailable("there is no usable GPU: EGL finds no device with OpenGL 4.3",
                      what_to_install);
}

/// Hardware, then software, then the surfaceless platform.
int rank(const Candidate& candidate) {
    if (candidate.platform == EGL_PLATFORM_SURFACELESS_MESA) return 2;
    return candidate.says_software ? 1 : 0;
}

}  // namespace

std::unique_ptr<Device> open_device(const DeviceChoice& choice) {
    std::vector<Candidate> candidates = find_candidates(Egl());
    if (candidates.empty()) give_up();
    // The surfaceless platform has a number only where it is the one way in.
    const bool listed_last = choice.index && *choice.index + 1 >= std::ssize(candidates);
    if (listed_last && *choice.index >= std::ssize(list_devices())) {
        throw Unavailable(fmt::format("there is no device {}", *choice.index),
                          "'texkiln devices' lists them");
    }

    std::ranges::stable_sort(candidates, {}, rank);
    for (const Candidate& candidate : candidates) {
        if (choice.index && choice.index != candidate.index) continue;
        if (choice.hardware_only && candidate.says_software) break;
        auto device = std::make_unique<EglDevice>(candidate);
        const DeviceInfo& info = device->info();
        if (info.problem.empty() && !(choice.hardware_only && info.software)) return device;
        if (choice.index && !info.problem.empty()) {
            throw Unavailable(fmt::format("device {} is of no use: {}", info.index, info.problem),
                              "'texkiln devices' lists the others");
        }
    }
    give_up();
}

std::vector<DeviceInfo> list_devices() {
    std::vector<DeviceInfo> devices;
    bool any_works = false;
    for (const Candidate& candidate : find_candidates(Egl())) {
        if (any_works && candidate.platform == EGL_PLATFORM_SURFACELESS_MESA) break;
        devices.push_back(EglDevice(candidate).info());
        any_works = any_works || devices.back().problem.empty();
    }
    if (!any_works) give_up();
    return devices;
}

}  // namespace texkiln::gpu
