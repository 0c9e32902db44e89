#include "render/gl/context/saved_context.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

namespace coppice::detail::render::gl {
namespace {

/// A GLX function, if the process has loaded GLX. Looking it up spares users a link to X11.
template <class Result, class... Args>
Result callGlx(const char* name, Args... args) {
  void* library = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return {};
  const auto function = reinterpret_cast<Result (*)(Args...)>(dlsym(library, name));
  const Result result = function != nullptr ? function(args...) : Result{};
  dlclose(library);
  return result;
}

}  // namespace

SavedContext::SavedContext()
    : egl_{eglGetCurrentDisplay(), eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ),
           eglGetCurrentContext()},
      api_(eglQueryAPI()) {
  glx_.context = callGlx<void*>("glXGetCurrentContext");
  if (glx_.context == nullptr) return;
  glx_.display = callGlx<void*>("glXGetCurrentDisplay");
  glx_.draw = callGlx<unsigned long>("glXGetCurrentDrawable");
  glx_.read = callGlx<unsigned long>("glXGetCurrentReadDrawable");
  // EGL refuses to take a thread over from GLX.
  callGlx<int>("glXMakeContextCurrent", glx_.display, 0UL, 0UL, static_cast<void*>(nullptr));
}

SavedContext::~SavedContext() {
  if (EGLDisplay display = eglGetCurrentDisplay(); display != EGL_NO_DISPLAY) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  eglBindAPI(api_);
  if (egl_.context != nullptr) eglMakeCurrent(egl_.display, egl_.draw, egl_.read, egl_.context);
  if (glx_.context != nullptr) {
    callGlx<int>("glXMakeContextCurrent", glx_.display, glx_.draw, glx_.read, glx_.context);
  }
}

}  // namespace coppice::detail::render::gl
