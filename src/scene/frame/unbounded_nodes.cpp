#include "scene/frame/unbounded_nodes.h"

#include <algorithm>

#include "coppice/scene/bounds.h"
#include "coppice/scene/effects.h"
#include "coppice/scene/sky.h"

#include "core/math/finite.h"
#include "scene/frame/draw_grouper.h"
#include "scene/frame/scene_state.h"
#include "scene/frame/screen_space.h"
#include "scene/nodes/placements.h"
#include "scene/query/paths.h"

namespace coppice::detail {
namespace {

std::shared_ptr<LineSet> unitCubeEdges() {
  std::vector<Vec3f> corners;
  std::vector<Segment> edges;
  for (std::uint32_t corner = 0; corner < 8; ++corner) {
    corners.emplace_back(Box{Vec3(0), Vec3(1)}.corner(static_cast<int>(corner)));
    for (const std::uint32_t axis : {1U, 2U, 4U}) {
      if ((corner & axis) == 0) edges.push_back({corner, corner | axis});
    }
  }
  return make<LineSet>(LineData{std::move(corners), std::move(edges)});
}

void addLight(const Light& light, const Mat4& world, Frame& frame) {
  const Vec3 direction = glm::normalize(Mat3(world) * light.direction());
  if (light.on() && isFinite(direction) && isFinite(world[3])) {
    frame.lights.push_back({&light, world[3], direction});
  }
}

/// The first node of each kind counts.
struct SettingNodes {
  void offer(const Node& node) {
    const Kind kind = kindOf(node);
    if (kind == Kind::Fog && fog == nullptr) fog = static_cast<const Fog*>(&node);
    if (kind == Kind::Sky && sky == nullptr) sky = static_cast<const Sky*>(&node);
    if (kind == Kind::Effects && effects == nullptr) effects = static_cast<const Effects*>(&node);
  }

  const Fog* fog = nullptr;
  const Sky* sky = nullptr;
  const Effects* effects = nullptr;
};

DrawItem itemOf(const Drawing& drawing) {
  if (!isDrawable(*drawing.geometry)) {
    return {Kind::Shape, drawing.geometry.get(), drawing.material.get()};
  }
  return DrawItem::of(static_cast<const Drawable&>(*drawing.geometry));
}

}  // namespace

std::vector<std::uint32_t> orderedUnboundedRows(const PlacementTable& table) {
  std::vector<std::pair<Path, std::uint32_t>> paths;
  for (const std::uint32_t row : table.lists().unboundedRows())
    paths.emplace_back(table.pathOf(row), row);
  // The items of one custom node share a path.
  const auto itemIndex = [&](std::uint32_t row) { return table.store().links[row].source; };
  std::ranges::sort(paths, [&](const auto& left, const auto& right) {
    return left.first == right.first ? itemIndex(left.second) < itemIndex(right.second)
                                     : precedes(left.first, right.first);
  });
  std::vector<std::uint32_t> rows;
  rows.reserve(paths.size());
  for (const auto& path : paths) rows.push_back(path.second);
  return rows;
}

bool UnboundedNodes::catchUpWith(const PlacementTable& table) {
  const bool sameTable = std::exchange(table_, table.identity()) == table.identity();
  if (!sameTable) membersRevision_ = 0;
  if (!sameTable || unboundedRevision_ != table.lists().unboundedRevision()) {
    ordered_ = orderedUnboundedRows(table);
    unboundedRevision_ = table.lists().unboundedRevision();
  }
  return std::exchange(sceneRevision_, table.revision()) != table.revision() || !sameTable;
}

void UnboundedNodes::gather(const PlacementTable& table, LevelChoice& levels, Size size,
                            Frame& frame) {
  const bool edited = catchUpWith(table);
  frame.lights.clear();
  frame.transient.clear();
  frame.hud.draws.clear();
  frame.hud.rows.clear();
  frame.hud.poses.clear();
  transientSources_.clear();

  const RowStore& store = table.store();
  std::size_t boxCount = 0;
  SettingNodes settings;
  for (const std::uint32_t row : ordered_) {
    const Row& own = store.rows[row];
    const bool onLevel = levels.shows(table.lods().requiredLevel(row));
    if (own.draws()) {
      if (onLevel) addToHud(table, row, size, frame);
      continue;
    }
    const bool seen =
        onLevel && (store.inherited[own.branch].style.layers & frame.view.layers) != 0;
    if (kindOf(*own.node) == Kind::BoundsGroup) {
      if (boxEdges_.size() == boxCount)
        boxEdges_.push_back({unitCubeEdges(), make<UnlitMaterial>()});
      BoxEdges& edges = boxEdges_[boxCount++];
      if (edited) edges.box = localBounds(*own.node);
      if (seen && !edges.box.empty()) addBoxEdges(table, row, edges, frame);
    } else if (seen && kindOf(*own.node) == Kind::Light) {
      addLight(static_cast<const Light&>(*own.node), store.worlds[own.branch], frame);
    } else if (seen) {
      settings.offer(*own.node);
    }
  }
  frame.fog = settings.fog;
  frame.sky = settings.sky != nullptr ? &settings.sky->data() : nullptr;
  frame.effects = settings.effects != nullptr ? settings.effects->data() : EffectsData();
  boxEdges_.resize(boxCount);
  addDrawings(table, levels, size, frame);
  frame.sceneHasLights = !frame.lights.empty() || hasLights(table);
}

bool UnboundedNodes::hasLights(const PlacementTable& table) {
  if (membersRevision_ != table.members().revision()) {
    hasLights_ = std::ranges::any_of(table.members().lightsAndSettings(), [](const Node* node) {
      return kindOf(*node) == Kind::Light && whereIgnored(*node).offSomePath;
    });
    membersRevision_ = table.members().revision();
  }
  return hasLights_;
}

void UnboundedNodes::addBoxEdges(const PlacementTable& table, std::uint32_t row, BoxEdges& edges,
                                 Frame& frame) {
  const Row& own = table.store().rows[row];
  const Stroke& stroke = static_cast<const BoundsGroup&>(*own.node).stroke();
  edges.lines->setWidth(stroke.width);
  edges.material->setColor({stroke.color, 1});
  const Mat4 worldFromCube = table.store().worlds[own.branch] *
                             toMatrix({.translation = edges.box.min, .scale = edges.box.size()});
  frame.sceneBounds.extend(Box{Vec3(0), Vec3(1)}.transformed(worldFromCube));
  const Style style{.overlay = table.store().inherited[own.branch].style.overlay, .bounding = true};
  addTransient(PackedPlacement::of(worldFromCube, 0), none,
               {Kind::LineSet, edges.lines.get(), edges.material.get(), style}, frame.world, frame);
}

void UnboundedNodes::addToHud(const PlacementTable& table, std::uint32_t row, Size size,
                              Frame& frame) {
  const std::uint32_t key = table.store().rows[row].key;
  if (!isSeen(table.batches(), key, frame.view.layers)) return;
  const PackedPlacement& local = table.store().packed[row];
  const Mat4 pixelsFromLocal =
      pixelsFromHud(*hudAbove(table.store(), row), size) * local.worldFromLocal();
  addTransient(PackedPlacement::of(pixelsFromLocal, local.fixedId), row,
               drawOf(table.batches(), key, 0, 0), frame.hud, frame,
               table.batches()[batchOf(key)].key.item.pose);
  ++frame.stats.drawn;
  frame.stats.triangles += table.batches()[batchOf(key)].triangles;
}

void UnboundedNodes::addDrawings(const PlacementTable& table, LevelChoice& levels, Size size,
                                 Frame& frame) {
  // Meshes go first, so that the same mesh from many nodes makes one draw whatever else they add.
  for (const bool meshes : {true, false}) {
    for (const Drawing& drawing : SceneState::of(table.scene()).drawings.all()) {
      const DrawItem item = itemOf(drawing);
      const auto node = std::static_pointer_cast<const Node>(drawing.node.lock());
      if (!node || (item.kind == Kind::Shape) != meshes || item.bounds().empty()) continue;
      findPlacements(table, *node, places_);
      for (const NodePlacement& place : places_) {
        if (levels.shows(place.required)) addDrawn(item, drawing.nodeFromLocal, place, size, frame);
      }
    }
  }
}

void UnboundedNodes::addDrawn(const DrawItem& item, const Mat4& nodeFromLocal,
                              const NodePlacement& place, Size size, Frame& frame) {
  Mat4 worldFromLocal = place.worldFromNode * nodeFromLocal;
  const bool collapsed = Mat3(worldFromLocal) == Mat3(0) || !isFinite(glm::mat4(worldFromLocal));
  if (collapsed || (place.style.layers & frame.view.layers) == 0) return;
  if (place.hud != nullptr) {
    worldFromLocal = pixelsFromHud(*place.hud, size) * worldFromLocal;
  } else {
    frame.sceneBounds.extend(item.bounds().transformed(worldFromLocal));
  }
  Draw draw{item.kind, item.geometry, item.material, place.style};
  draw.style.bounding = true;
  draw.posed = item.pose != nullptr;
  draw.mirrored =
      (glm::determinant(Mat3(worldFromLocal)) < 0) != (draw.posed && item.pose->state().mirrored);
  addTransient(PackedPlacement::of(worldFromLocal, 0), none, draw,
               place.hud != nullptr ? frame.hud : frame.world, frame, item.pose);
  if (item.kind == Kind::Shape) frame.stats.triangles += item.mesh().data().triangles.size();
}

void UnboundedNodes::addTransient(const PackedPlacement& placement, std::uint32_t source, Draw draw,
                                  DrawList& list, Frame& frame, const Pose* pose) {
  draw.first = static_cast<std::uint32_t>(list.rows.size());
  draw.count = 1;
  list.append(draw, pose);
  list.rows.push_back(static_cast<std::uint32_t>(frame.placements.size() + frame.transient.size()));
  frame.transient.push_back(placement);
  transientSources_.push_back(source);
}

}  // namespace coppice::detail
