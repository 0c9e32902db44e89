// What takes the place of the folder gl in a build with COPPICE_WITH_OPENGL off.

#include "coppice/core/error.h"

#include "render/gl/gl_backend.h"

namespace coppice::detail::render::gl {
namespace {

[[noreturn]] void throwLeftOut() {
  throw Error(
      "this build of Coppice has no OpenGL. Install libepoxy and a driver, and build it with "
      "-DCOPPICE_WITH_OPENGL=ON");
}

}  // namespace

std::unique_ptr<OpenGlBackend> makeCurrentBackend() { throwLeftOut(); }

std::unique_ptr<OpenGlBackend> makeHeadlessBackend(bool /*preferSoftware*/) { throwLeftOut(); }

std::unique_ptr<OpenGlBackend> makeGpuBackend(std::optional<std::size_t> /*index*/) {
  throwLeftOut();
}

std::size_t countGpus() { return 0; }

}  // namespace coppice::detail::render::gl
