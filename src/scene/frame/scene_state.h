#pragma once

#include <memory>
#include <vector>

#include "coppice/scene/scene.h"
#include "coppice/scene/view.h"

#include "scene/frame/drawings.h"
#include "scene/frame/post_queue.h"
#include "scene/table/placement_table.h"

namespace coppice::detail {

class Pager;
struct RayCache;
class SceneHandle;

/// Stands for one renderer or culler, whose cameras count for paging for as long as it lives.
using ViewerId = std::shared_ptr<const void>;

/// What the table and frames tell the folders above them. `SceneRuntime` implements it.
class SceneListener : public MemberListener {
 public:
  /// Before each frame. It waits for nothing.
  virtual void viewed(const ViewerId& watcher, const View& view) = 0;
  /// Before a still picture: waits for the pages that it needs, and for the work that they bring.
  virtual void finishPages(const ViewerId& watcher, const View& view) = 0;
};

/// Members are destroyed from the last up. The table's nodes report to the pager and the listener
/// as they leave, and the pager's threads post.
struct SceneState {
  /// Defined with `SceneRuntime`, which it makes the listener.
  explicit SceneState(Scene& scene);

  static SceneState& of(const Scene& scene) { return *scene.state_; }

  std::shared_ptr<Group> root = make<Group>();
  PostQueue posts;
  std::unique_ptr<SceneListener> listener;
  Drawings drawings;
  std::shared_ptr<Pager> pager;  ///< Made for the first page.
  PlacementTable table;
  Axis up = Axis::Y;
  std::vector<std::weak_ptr<SceneHandle>> handles;
  std::shared_ptr<RayCache> rayCache;  ///< Made by the `sensors` library, for the first rays.
};

/// The scene's table, with every edit so far applied.
inline const PlacementTable& currentTable(const Scene& scene) {
  PlacementTable& table = SceneState::of(scene).table;
  table.update();
  return table;
}

}  // namespace coppice::detail
