#pragma once

#include <mutex>
#include <string_view>
#include <vector>

/// Loading OpenGL, and finding the devices that it has. A display is an `EGLDisplay`.
namespace coppice::detail::render::gl {

/// Says what to install.
[[noreturn]] void throwCannotStart(std::string_view cause);

/// Notes that this process uses OpenGL. Throws if its library cannot be loaded, where libepoxy
/// would end the process, or if the process was forked from one that used it.
void claimOpenGl();

/// The same for EGL. Drivers and libepoxy set themselves up at first use, and not all of that is
/// safe in parallel, so hold the lock while finding displays and making contexts.
std::unique_lock<std::mutex> claimEgl();

bool hasEglLibraries();

struct GpuDisplay {
  void* display;
  bool certain;  ///< Otherwise it may have no driver, or one that draws in software.
};

/// In the order of `visibleGpus`.
std::vector<GpuDisplay> listGpuDisplays();

std::vector<void*> listSoftwareDisplays();

/// The one that Mesa would choose. It may be null.
void* surfacelessDisplay();

}  // namespace coppice::detail::render::gl
