#include "scene/frame/frame_builder.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "coppice/core/parallel.h"

#include "core/math/finite.h"
#include "scene/frame/draw_grouper.h"
#include "scene/frame/lens_field.h"
#include "scene/frame/scene_extent.h"
#include "scene/frame/scene_state.h"
#include "scene/frame/screen_space.h"
#include "scene/frame/unbounded_nodes.h"
#include "scene/spatial/queries.h"

namespace coppice::detail {
namespace {

// A wide line or a large point shows even when its place is just outside the picture.
Mat4 widenedByPixels(const Mat4& clipFromCamera, Size size, float pixels) {
  if (pixels == 0) return clipFromCamera;
  const Vec2 picture(size.width, size.height);
  return toMatrix({.scale = Vec3(picture / (picture + 2.0 * (pixels + 1)), 1)}) * clipFromCamera;
}

bool meetsPicture(const Box& pixels, Size size) {
  return pixels.max.x >= -1 && pixels.max.y >= -1 && pixels.min.x <= size.width &&
         pixels.min.y <= size.height;
}

void checkView(const View& view, Size size) {
  validate(view);
  requireFinite(view.worldFromCamera, "a camera's pose");
  static_cast<void>(view.lens.intrinsicsAt(size));  // Throws for an impossible size.
}

}  // namespace

struct FrameBuilder::State {
  void chooseLevelsIn(const PlacementTable& current);
  void listChangedRows(const PlacementTable& current);
  void addScreenLabels(Size size, bool culling);
  std::uint32_t tableRowOf(std::uint32_t row) const;
  Path pathOfId(const Frame& seen, std::uint32_t id);
  void findVisible(Size size, bool culling);
  void cullFor(const View& view, Size size, bool culling);

  const PlacementTable* table = nullptr;
  std::uint64_t identity = 0;
  std::uint64_t revision = 0;
  std::uint64_t logPosition = 0;

  Frame frame;
  ViewerId watcher = std::make_shared<int>();
  SceneExtent extent;
  std::optional<LensField> field;  // Of the last curved lens.
  UnboundedNodes unbounded;
  std::shared_ptr<LevelChoice> levels;
  DrawGrouper grouper;
  std::vector<ClusterLanes> visible;
  std::vector<Cluster> labelClusters;
  std::vector<DrawList> spareLists;
  std::unordered_map<std::uint32_t, std::uint32_t> rowsByFixedId;
};

void FrameBuilder::State::chooseLevelsIn(const PlacementTable& current) {
  if (identity == current.identity()) return;
  levels = std::make_shared<LevelChoice>(current.lods());
  std::erase_if(current.levelChoices(), [](const auto& choice) { return choice.expired(); });
  current.levelChoices().push_back(levels);
}

void FrameBuilder::State::listChangedRows(const PlacementTable& current) {
  const std::span<const PackedPlacement> packed = current.store().packed;
  const bool continues = identity == current.identity() && frame.placements.size() == packed.size();
  if (!continues || !current.changes().since(logPosition, frame.changed)) {
    frame.changed.assign(packed.empty() ? 0 : 1, {0, static_cast<std::uint32_t>(packed.size())});
  }
  frame.placements = packed;
  table = &current;
  identity = current.identity();
  revision = current.revision();
  logPosition = current.changes().position();
}

// They join the visible placements as clusters without boxes.
void FrameBuilder::State::addScreenLabels(Size size, bool culling) {
  const std::set<std::uint32_t>& labels = table->lists().screenLabels();
  labelClusters.resize((labels.size() + Cluster::lanes - 1) / Cluster::lanes);
  std::size_t count = 0;
  for (const std::uint32_t row : labels) {
    const std::uint32_t key = table->store().rows[row].key;
    const Label& label = table->batches()[batchOf(key)].key.item.label();
    const Vec3 position = frame.placements[row].position();
    if (culling && !meetsPicture(pixelsCoveredBy(label, position, frame.view, size), size))
      continue;
    Cluster& cluster = labelClusters[count / Cluster::lanes];
    const std::size_t lane = count++ % Cluster::lanes;
    if (lane == 0) visible.push_back({&cluster, 0, 0});
    cluster.rows[lane] = row;
    cluster.keys[lane] = key;
    visible.back().lanes |= Lanes{1} << lane;
  }
}

std::uint32_t FrameBuilder::State::tableRowOf(std::uint32_t row) const {
  if (row < frame.placements.size()) {
    return row < table->store().rows.size() && table->store().rows[row].draws() ? row : none;
  }
  const std::size_t transient = row - frame.placements.size();
  return transient < frame.transient.size() ? unbounded.transientSources()[transient] : none;
}

Path FrameBuilder::State::pathOfId(const Frame& seen, std::uint32_t id) {
  if (id >= seen.firstAutomaticId) {
    const std::uint32_t row = tableRowOf(id - seen.firstAutomaticId);
    return row != none ? table->pathOf(row) : Path();
  }
  if (rowsByFixedId.empty()) {
    for (const DrawList* list : {&seen.world, &seen.hud}) {
      for (const std::uint32_t drawn : list->rows) {
        const std::uint32_t row = tableRowOf(drawn);
        if (row != none) rowsByFixedId.emplace(seen.placements[row].fixedId, row);
      }
    }
  }
  const auto found = rowsByFixedId.find(id);
  if (id == 0 || found == rowsByFixedId.end()) return {};
  Path path = table->pathOf(found->second);
  while (path.node()->fixedId() != id) stepsOf(path).pop_back();
  return path;
}

void FrameBuilder::State::findVisible(Size size, bool culling) {
  const View& view = frame.view;
  const float radius = table->batches().pixelRadius();
  if (culling && isCurved(view.lens)) {
    const Intrinsics intrinsics = view.lens.intrinsicsAt(size);
    const double margin = radius + 2;  // The colour's filter reads around each pixel.
    if (!field || !field->isOf(intrinsics, margin)) field.emplace(intrinsics, margin);
    field->cull(table->index(), view, visible);
    return;
  }
  Frustum frustum;
  if (culling) {
    frustum = Frustum::of(view.worldFromCamera,
                          widenedByPixels(view.lens.clipFromCamera(size), size, radius),
                          table->index().origin());
  }
  cullIndex(table->index(), frustum, visible);
}

void FrameBuilder::State::cullFor(const View& view, Size size, bool culling) {
  levels->setEye(Eye::of(view, size));
  rowsByFixedId.clear();
  frame.firstAutomaticId = table->lists().greatestFixedId() + 1;
  frame.sceneBounds = extent.of(*table);
  frame.view = withClipRangeFitted(view, frame.sceneBounds);

  findVisible(size, culling);
  addScreenLabels(size, culling);
  levels->filter(visible);
  frame.stats = {};
  frame.stats.triangles = grouper.group(visible, table->batches(), view.layers, frame.world);
  frame.stats.drawn = frame.world.rows.size();

  unbounded.gather(*table, *levels, size, frame);
  if (!frame.transient.empty()) frame.view = withClipRangeFitted(view, frame.sceneBounds);

  frame.stats.culled = table->batches().users() - frame.stats.drawn;
  frame.stats.drawCalls = frame.world.draws.size() + frame.hud.draws.size();
  std::uint64_t placements = frame.transient.size();
  for (const RowRun& run : frame.changed) placements += run.count;
  frame.stats.bytesUploaded =
      placements * sizeof(PackedPlacement) +
      (frame.world.rows.size() + frame.hud.rows.size()) * sizeof(std::uint32_t);
}

FrameBuilder::FrameBuilder() : state_(std::make_unique<State>()) {}

FrameBuilder::~FrameBuilder() = default;

Frame& FrameBuilder::build(Scene& scene, const View& view, Size size, bool culling) {
  checkView(view, size);
  scene.runPosted();
  SceneState::of(scene).listener->viewed(state_->watcher, view);
  const PlacementTable& table = currentTable(scene);

  State& state = *state_;
  state.chooseLevelsIn(table);
  state.listChangedRows(table);
  state.frame.up = scene.upAxis();
  state.cullFor(view, size, culling);
  return state.frame;
}

Frame& FrameBuilder::look(const View& view, Size size, bool culling) {
  checkView(view, size);
  state_->frame.changed.clear();
  state_->cullFor(view, size, culling);
  return state_->frame;
}

bool FrameBuilder::hasPages() const {
  return SceneState::of(state_->table->scene()).pager != nullptr;
}

bool FrameBuilder::hasLevels() const { return state_->table->lods().any(); }

void FrameBuilder::finishPages(Scene& scene, const View& view) {
  SceneState::of(scene).listener->finishPages(state_->watcher, view);
}

const PlacementTable& FrameBuilder::table() const { return *state_->table; }

bool FrameBuilder::isOnChosenLevel(std::uint32_t row) const {
  return state_->levels->shows(state_->table->lods().requiredLevel(row));
}

void FrameBuilder::cull(const Mat4& worldFromCamera, const Mat4& clipFromCamera, DrawList& list,
                        std::span<const Vec4> morePlanes) {
  const PlacementTable& table = *state_->table;
  const Vec3 origin = table.index().origin();
  Frustum frustum = Frustum::of(worldFromCamera, clipFromCamera, origin);
  for (const Vec4& plane : morePlanes) frustum.add(Vec3(plane), glm::dot(plane, Vec4(origin, 1)));
  cullIndex(table.index(), frustum, state_->visible);
  state_->levels->filter(state_->visible);
  if (list.rows.capacity() == 0 && !state_->spareLists.empty()) {
    list = std::move(state_->spareLists.back());
    state_->spareLists.pop_back();
  }
  state_->grouper.group(state_->visible, table.batches(), state_->frame.view.layers, list);
}

void FrameBuilder::recycle(DrawList&& list) { state_->spareLists.push_back(std::move(list)); }

Path FrameBuilder::pathOfId(std::uint32_t id) const { return state_->pathOfId(state_->frame, id); }

void FrameBuilder::addPaths(const Frame& frame, std::span<const std::uint32_t> ids,
                            std::map<std::uint32_t, Path>& paths) const {
  std::vector<std::uint32_t> missing;
  std::ranges::copy_if(ids, std::back_inserter(missing),
                       [&](auto id) { return !paths.contains(id); });
  std::ranges::sort(missing);
  missing.erase(std::ranges::unique(missing).begin(), missing.end());
  if (missing.empty()) return;

  state_->rowsByFixedId.clear();
  std::vector<Path> found(missing.size());
  // Fixed ids come first, so if there are any, this fills the table that the threads then read.
  found[0] = state_->pathOfId(frame, missing[0]);
  parallelFor(missing.size() - 1, 256, [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin + 1; index <= end; ++index) {
      found[index] = state_->pathOfId(frame, missing[index]);
    }
  });
  for (std::size_t index = 0; index < missing.size(); ++index) {
    paths.emplace_hint(paths.end(), missing[index], std::move(found[index]));
  }
}

std::vector<Path> FrameBuilder::drawnPaths(const Scene& scene) const {
  const PlacementTable& table = SceneState::of(scene).table;
  if (table.identity() != state_->identity || table.revision() != state_->revision) {
    throw UsageError("the scene has changed since it was culled");
  }
  std::vector<Path> paths;
  for (const DrawList* list : {&state_->frame.world, &state_->frame.hud}) {
    for (const std::uint32_t drawn : list->rows) {
      const std::uint32_t row = state_->tableRowOf(drawn);
      if (row != none) paths.push_back(table.pathOf(row));
    }
  }
  return paths;
}

}  // namespace coppice::detail
