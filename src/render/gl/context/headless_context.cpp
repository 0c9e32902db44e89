#include "render/gl/context/headless_context.h"

#include <array>
#include <mutex>
#include <string_view>
#include <vector>

#include <dlfcn.h>
#include <epoxy/egl.h>
#include <fmt/core.h>

#include "coppice/core/error.h"

namespace coppice::detail::render::gl {
namespace {

[[noreturn]] void throwCannotStart(std::string_view cause) {
  throw Error(fmt::format(
      "OpenGL cannot start: {}. Install EGL and Mesa's drivers, which need no GPU or display (on "
      "Debian or Ubuntu: apt-get install libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri)",
      cause));
}

bool canLoad(const char* library) { return dlopen(library, RTLD_LAZY | RTLD_LOCAL) != nullptr; }

bool lists(const char* extensions, const char* name) {
  return extensions != nullptr && epoxy_extension_in_string(extensions, name);
}

/// libepoxy seeks client extensions on the current display, and aborts when they are not there.
template <class Function>
Function clientFunction(const char* extension, const char* name) {
  if (!lists(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), extension)) return nullptr;
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDeviceEXT> eglDevices(bool software) {
  const auto list =
      clientFunction<PFNEGLQUERYDEVICESEXTPROC>("EGL_EXT_device_enumeration", "eglQueryDevicesEXT");
  const auto describe = clientFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("EGL_EXT_device_query",
                                                                       "eglQueryDeviceStringEXT");
  std::vector<EGLDeviceEXT> devices(32);
  EGLint count = 0;
  if (list == nullptr || describe == nullptr ||
      list(static_cast<EGLint>(devices.size()), devices.data(), &count) != EGL_TRUE) {
    return {};
  }
  devices.resize(static_cast<std::size_t>(count));
  std::erase_if(devices, [&](EGLDeviceEXT device) {
    return lists(describe(device, EGL_EXTENSIONS), "EGL_MESA_device_software") != software;
  });
  return devices;
}

/// The best first.
std::vector<EGLDisplay> candidateDisplays(bool softwareOnly) {
  const auto open = clientFunction<PFNEGLGETPLATFORMDISPLAYEXTPROC>("EGL_EXT_platform_base",
                                                                    "eglGetPlatformDisplayEXT");
  if (open == nullptr) return {};
  std::vector<EGLDisplay> displays;
  for (const bool software : {false, true}) {
    if (softwareOnly && !software) continue;
    for (EGLDeviceEXT device : eglDevices(software)) {
      displays.push_back(open(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
  }
  displays.push_back(open(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
  std::erase(displays, EGL_NO_DISPLAY);
  return displays;
}

EGLContext createCoreContext(EGLDisplay display) {
  constexpr std::array<EGLint, 5> needs{EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                        EGL_NONE};
  constexpr std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,           3,  //
                                          EGL_CONTEXT_MINOR_VERSION,           3,  //
                                          EGL_CONTEXT_OPENGL_PROFILE_MASK,         //
                                          EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  EGLConfig config = EGL_NO_CONFIG_KHR;
  EGLint count = 0;
  eglChooseConfig(display, needs.data(), &config, 1, &count);
  eglBindAPI(EGL_OPENGL_API);
  return eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
}

}  // namespace

void requireOpenGlLibrary() {
  if (!canLoad("libOpenGL.so.0") && !canLoad("libGL.so.1")) {
    throwCannotStart("neither libOpenGL.so.0 nor libGL.so.1 can be loaded");
  }
}

HeadlessContext::HeadlessContext(bool softwareOnly) {
  // Drivers and libepoxy set themselves up at first use, and not all of that is safe in parallel.
  static std::mutex starting;
  const std::scoped_lock lock(starting);

  if (!canLoad("libEGL.so.1")) throwCannotStart("libEGL.so.1 cannot be loaded");
  requireOpenGlLibrary();
  const SavedContext saved;
  const std::vector<EGLDisplay> displays = candidateDisplays(softwareOnly);
  if (displays.empty()) throwCannotStart("EGL has no driver that works without a display");
  for (EGLDisplay display : displays) {
    if (tryDisplay(display)) return;
  }
  throwCannotStart("no EGL driver gives an OpenGL 3.3 core context");
}

// The display is never terminated, since all its users in the process would lose it.
HeadlessContext::~HeadlessContext() { eglDestroyContext(display_, context_); }

bool HeadlessContext::tryDisplay(EGLDisplay display) {
  if (eglInitialize(display, nullptr, nullptr) != EGL_TRUE) return false;
  EGLContext context = createCoreContext(display);
  if (context == EGL_NO_CONTEXT) return false;
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) != EGL_TRUE) {
    eglDestroyContext(display, context);
    return false;
  }
  display_ = display;
  context_ = context;
  return true;
}

HeadlessContext::Current::Current(const HeadlessContext& context) {
  eglBindAPI(EGL_OPENGL_API);
  if (eglMakeCurrent(context.display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.context_) !=
      EGL_TRUE) {
    throw Error(fmt::format(
        "the renderer's context cannot be made current (EGL error {:#06x}); another thread may be "
        "using it",
        eglGetError()));
  }
}

}  // namespace coppice::detail::render::gl
