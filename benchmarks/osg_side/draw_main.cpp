#include <stdexcept>
#include <string>
#include <vector>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "osg_side/engine.h"
#include "scene/boxes.h"
#include "scene/gpu_frames.h"

namespace bench {
namespace {

void require(bool succeeded, const std::string& what) {
  if (!succeeded) throw std::runtime_error("EGL could not " + what);
}

/// Debian's OpenSceneGraph opens only X windows, but draws into any context that is current.
void startHeadlessContext() {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  require(eglInitialize(display, nullptr, nullptr) && eglBindAPI(EGL_OPENGL_API), "start");

  const EGLint wanted[][2] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
                              {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT},
                              {EGL_ALPHA_SIZE, 8},
                              {EGL_DEPTH_SIZE, 24},
                              {EGL_SAMPLES, boxSamples > 1 ? boxSamples : 0},
                              {EGL_NONE, EGL_NONE}};
  EGLConfig config = nullptr;
  EGLint found = 0;
  require(eglChooseConfig(display, wanted[0], &config, 1, &found) && found == 1, "find a format");

  const EGLint size[] = {EGL_WIDTH, pictureWidth, EGL_HEIGHT, pictureHeight, EGL_NONE};
  EGLSurface surface = eglCreatePbufferSurface(display, config, size);
  EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
  require(surface && context && eglMakeCurrent(display, surface, surface, context),
          "make a context");
}

class DrawingOsg : public OsgEngine {
 public:
  DrawingOsg() {
    startHeadlessContext();
    view_->getState()->setCheckForGLErrors(osg::State::NEVER_CHECK_GL_ERRORS);
  }

  void runFrame(const Camera& camera) {
    OsgEngine::runFrame(camera);
    view_->draw();
    glFinish();
  }

  /// One fixed-function light, with no shadows.
  void light() {
    view_->setLight(new osg::Light);
    view_->setLightingMode(osgUtil::SceneView::SKY_LIGHT);
  }

  static std::vector<std::uint8_t> lastPixels() {
    std::vector<std::uint8_t> rgba(4 * pictureWidth * pictureHeight);
    glReadPixels(0, 0, pictureWidth, pictureHeight, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
    return rgba;
  }
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  return bench::runProgram(argc, argv,
                           {{"boxes", bench::boxes<bench::DrawingOsg>},
                            {"city-frame", bench::cityFrame<bench::DrawingOsg>},
                            {"city-distinct", bench::cityDistinct<bench::DrawingOsg>}});
}
