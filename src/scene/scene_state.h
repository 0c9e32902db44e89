#pragma once

#include <memory>
#include <vector>

#include "coppice/scene/scene.h"

#include "scene/table/placement_table.h"

namespace coppice {

namespace detail {
class SceneHandle;
struct Stage;
}  // namespace detail

struct Scene::State {
  explicit State(Scene& scene);
  ~State();

  std::shared_ptr<Group> root = make<Group>();
  std::unique_ptr<detail::Stage> stage;  // Outlives the table, whose nodes report as they leave.
  detail::PlacementTable table;
  Axis up = Axis::Y;
  std::vector<std::weak_ptr<detail::SceneHandle>> handles;
};

namespace detail {

/// The scene's table, with every edit so far applied.
inline const PlacementTable& currentTable(const Scene& scene) {
  PlacementTable& table = Access::state(scene).table;
  table.update();
  return table;
}

}  // namespace detail
}  // namespace coppice
