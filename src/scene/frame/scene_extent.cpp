#include "scene/frame/scene_extent.h"

#include <algorithm>

#include "coppice/scene/lens_projection.h"

namespace coppice::detail {
namespace {

Box boxOfRow(const PlacementTable& table, std::uint32_t row) {
  const std::uint32_t key = table.store().rows[row].key;
  if (facingOf(key) == Facing::Collapsed) return {};
  return table.batches()[batchOf(key)].box.transformed(table.store().packed[row].worldFromLocal());
}

Box boxOfIndex(const PlacementTable& table) {
  const ClusterIndex& index = table.index();
  if (index.size() == 0) return {};
  // The tree's box has room to spare, and depends on past edits. In a small scene that would show
  // in the shadows, and the exact box is cheap.
  if (table.store().rows.size() > 2048) {
    const FloatBox& box = index.tree().node(index.tree().root()).box;
    return {Vec3(box.min) + index.origin(), Vec3(box.max) + index.origin()};
  }
  Box box;
  for (std::uint32_t row = 0; row < table.store().rows.size(); ++row) {
    if (table.store().rows[row].indexed()) box.extend(boxOfRow(table, row));
  }
  return box;
}

}  // namespace

const Box& SceneExtent::of(const PlacementTable& table) {
  if (identity_ != table.identity() || revision_ != table.revision()) {
    box_ = boxOfIndex(table);
    for (const std::uint32_t row : table.lists().screenLabels()) box_.extend(boxOfRow(table, row));
    identity_ = table.identity();
    revision_ = table.revision();
  }
  return box_;
}

std::pair<double, double> distancesTo(const Box& box, const Vec3& eye) {
  return {glm::distance(eye, glm::clamp(eye, box.min, box.max)),
          glm::length(glm::max(eye - box.min, box.max - eye))};
}

View withClipRangeFitted(View view, const Box& box) {
  if (!view.fitClipRange || box.empty()) return view;
  const Vec3 eye(view.worldFromCamera[3]);
  const Box seen = Box{box.min - eye, box.max - eye}.transformed(
      glm::transpose(Mat4(Mat3(view.worldFromCamera))));
  Lens& lens = view.lens;
  const auto [nearest, farthest] =
      measuresDistance(lens) ? distancesTo(box, eye) : std::pair(-seen.max.z, -seen.min.z);
  if (farthest <= 0) return view;
  lens.farClip = farthest * 1.02;
  // From inside the scene, the near plane is as close as a depth buffer can bear.
  const double closest = lens.projection == Projection::Orthographic
                             ? 0
                             : std::min(lens.nearClip, lens.farClip * 1e-4);
  lens.nearClip = std::max(nearest * 0.98, closest);
  return view;
}

}  // namespace coppice::detail
