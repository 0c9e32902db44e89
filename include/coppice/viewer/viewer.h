#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "coppice/viewport/viewport.h"

namespace coppice {

struct ViewerOptions {
  std::string title = "Coppice";
  Size size{1280, 720};
  bool closeOnEscape = true;
  std::string device{};  ///< As for a `Renderer`. The GPU is always that of the window.
};

/// A window that shows a scene and runs its frames, as in `Viewer(scene).run()`. It belongs to the
/// program's main thread. Other threads reach it through `Scene::post`.
class Viewer final : public Viewport {
 public:
  /// Opens the window. Throws if there is no display, or it has no OpenGL 3.3.
  explicit Viewer(Scene& scene, const ViewerOptions& options = {});
  ~Viewer() override;

  /// Runs until the window is closed. An exception from a behaviour, a handler or a posted edit
  /// passes to the caller, who may call this again.
  void run();

  /// One turn of `run`, for a program with a loop of its own: waits up to so many seconds for
  /// something to do, and does it. Returns whether the window is still open.
  bool step(double longestWait = 0);

  void close();
  void setTitle(const std::string& title);

  /// When files are dropped on the window.
  void onDrop(std::function<void(const std::vector<std::filesystem::path>&)> handler);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace coppice
