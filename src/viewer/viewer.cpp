#include "coppice/viewer/viewer.h"

#include <algorithm>
#include <limits>

#include "viewer/glfw_window.h"

namespace coppice {
namespace {

/// A little under the screen's own, so that swapping sets the pace wherever it waits for the
/// screen.
double framePeriod() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return 0.95 / std::max(60, mode != nullptr ? mode->refreshRate : 0);
}

}  // namespace

struct Viewer::State {
  State(detail::ViewportHost& shown, const ViewerOptions& options)
      : host(shown), window(shown, options), renderer(Context::Current, options.device) {
    host.onPost(glfwPostEmptyEvent);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    host.onPost({});
    glfwMakeContextCurrent(window.handle());  // For the renderer to free what it holds.
  }

  bool isOpen() const {
    return glfwWindowShouldClose(window.handle()) == GLFW_FALSE && !host.loop().quitRequested();
  }

  bool wantsPicture() const {
    return host.pictureIsStale() &&
           glfwGetWindowAttrib(window.handle(), GLFW_ICONIFIED) == GLFW_FALSE;
  }

  void runFrame() {
    const bool wanted = host.wantsTick() || wantsPicture();
    if (wanted || window.hasGamepad()) nextFrame = glfwGetTime() + period;
    if (!wanted) return;
    host.tick();
    if (!wantsPicture()) return;
    glfwMakeContextCurrent(window.handle());
    host.draw(renderer, 0);
    glfwSwapBuffers(window.handle());
  }

  detail::ViewportHost& host;
  detail::GlfwWindow window;
  Renderer renderer;
  double period = framePeriod();
  double nextFrame = 0;
};

Viewer::Viewer(Scene& scene, const ViewerOptions& options)
    : Viewport(scene), state_(std::make_unique<State>(*host_, options)) {}

Viewer::~Viewer() = default;

void Viewer::run() {
  while (step(std::numeric_limits<double>::infinity())) {
  }
}

bool Viewer::step(double longestWait) {
  if (!(longestWait >= 0)) throw UsageError("the time to wait must not be negative");
  State& state = *state_;
  if (state.isOpen()) {
    const bool busy = host_->wantsTick() || state.wantsPicture() || state.window.hasGamepad();
    state.window.handleEvents(busy ? std::min(longestWait, state.nextFrame - glfwGetTime())
                                   : longestWait);
    state.runFrame();
  }
  if (!state.isOpen()) glfwHideWindow(state.window.handle());
  return state.isOpen();
}

void Viewer::close() { host_->loop().requestQuit(); }

void Viewer::setTitle(const std::string& title) {
  glfwSetWindowTitle(state_->window.handle(), title.c_str());
}

void Viewer::onDrop(std::function<void(const std::vector<std::filesystem::path>&)> handler) {
  state_->window.dropped = std::move(handler);
}

}  // namespace coppice
