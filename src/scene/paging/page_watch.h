#pragma once

#include "scene/paging/page_cameras.h"

namespace coppice::detail {

/// How a renderer or a culler tells a scene's pages where its cameras are.
class PageWatch {
 public:
  /// Before each frame. It waits for nothing.
  void look(Scene& scene, const View& view);
  /// Before a still picture: waits for the pages that it needs, and for the work that they bring.
  void finish(Scene& scene, const View& view);

 private:
  PageWatcher watcher_ = std::make_shared<int>();
};

/// Finishes a scene's `BackgroundWork`, and leaves its pages as they are.
void finishBehaviours(Scene& scene);

}  // namespace coppice::detail
