#include "coppice/scene/pick.h"

#include <algorithm>
#include <ranges>

#include "coppice/scene/lens_projection.h"

#include "scene/frame/draw_grouper.h"
#include "scene/frame/scene_state.h"
#include "scene/frame/screen_space.h"
#include "scene/frame/unbounded_nodes.h"
#include "scene/graph/checks.h"
#include "scene/pick/coverage.h"
#include "scene/pick/probe.h"

namespace coppice {
namespace detail {
namespace {

// The choice of a renderer whose last picture was from this eye, or else a fresh one.
std::shared_ptr<LevelChoice> levelsSeenFrom(const PlacementTable& table, const Eye& eye) {
  std::shared_ptr<LevelChoice> levels;
  for (const std::weak_ptr<LevelChoice>& other : table.levelChoices()) {
    if (auto held = other.lock(); held && held->eye() == eye) levels = std::move(held);
  }
  if (!levels) levels = std::make_shared<LevelChoice>(table.lods());
  levels->setEye(eye);
  return levels;
}

// A label that is sized in pixels is drawn with its corner at a whole one. This gives how far that
// moves it. `position` is from the picture's bottom left corner.
Vec2 snapOf(const Label& label, const Vec2& position) {
  const Vec2 corner = position + Vec2(label.rectangle().min);
  return glm::floor(corner + 0.51) - corner;
}

Vec2 fromBottomLeft(const Vec2& pixel, Size size) {
  return {pixel.x + 0.5, size.height - 0.5 - pixel.y};
}

// Gathers the hits of one pick, in passes that go from the front of the picture to its back.
class Picker {
 public:
  Picker(const Scene& scene, const PickOptions& options, bool wantsAll)
      : table_(currentTable(scene)), options_(options), wantsAll_(wantsAll) {
    requireNotNegative(options.tolerance, "a pick's tolerance");
    requireNotNegative(options.radius, "a pick's radius");
  }

  std::vector<Hit> alongRay(const Ray& ray) {
    const Vec3 direction = glm::normalize(ray.direction);
    if (!isFinite(direction) || !isFinite(ray.origin)) {
      throw UsageError("a ray must be finite, and its direction not zero");
    }
    beginPass(options_.maxDistance);
    traceWorld({.ray = {ray.origin, direction},
                .radius = options_.radius,
                .ignoresAlpha = options_.ignoreAlpha},
               std::nullopt);
    return finish();
  }

  std::vector<Hit> atPixel(const View& view, Size size, const Vec2& pixel) {
    validate(view.lens);
    options_.layers &= view.layers;
    if (table_.lods().any()) levels_ = levelsSeenFrom(table_, Eye::of(view, size));
    pickHuds(size, requireFinite(pixel, "a pixel"));
    if (!LensProjection(view.lens, size).rayThrough(pixel)) return finish();

    const Ray ray = view.rayThrough(pixel, size);
    const double depthPerDistance =
        measuresDistance(view.lens) ? 1 : -glm::dot(ray.direction, Vec3(view.worldFromCamera[2]));
    const double perPixel = 1 / view.lens.intrinsicsAt(size).fy;
    const bool parallel = view.lens.projection == Projection::Orthographic;
    const Probe probe{
        .ray = ray,
        .start = view.fitClipRange ? 0 : std::max(view.lens.nearClip, 0.0) / depthPerDistance,
        .pixels = options_.tolerance,
        .pixelSize = parallel ? perPixel : 0,
        .pixelGrowth = parallel ? 0 : perPixel * depthPerDistance,
        .ignoresAlpha = options_.ignoreAlpha};
    const double reach = view.fitClipRange
                             ? options_.maxDistance
                             : std::min(options_.maxDistance, view.lens.farClip / depthPerDistance);

    for (const bool overlay : {true, false}) {
      if (satisfied() || (overlay && !table_.batches().hasOverlays())) continue;
      beginPass(reach);
      pickScreenLabels(probe, overlay, view, size, pixel);
      traceWorld(probe, overlay);
    }
    return finish();
  }

 private:
  struct Found {
    Hit hit;
    std::uint32_t row;
    int pass;
  };

  bool satisfied() const { return !wantsAll_ && !found_.empty(); }

  void beginPass(double reach) {
    ++pass_;
    reach_ = reach;
  }

  const Batches::Key& keyOfRow(std::uint32_t row) const {
    return table_.batches()[batchOf(table_.store().rows[row].key)].key;
  }

  bool isOnLevel(std::uint32_t row) const {
    const RequiredLevel required = table_.lods().requiredLevel(row);
    return levels_ ? levels_->shows(required) : isFinest(table_.lods(), required);
  }

  bool isPickable(std::uint32_t row, std::optional<bool> overlay) const {
    return isSeen(table_.batches(), table_.store().rows[row].key, options_.layers) &&
           (!overlay || keyOfRow(row).style.overlay == *overlay) && isOnLevel(row);
  }

  bool isFadedOut(std::uint32_t row) const {
    return !options_.ignoreAlpha && 1 - keyOfRow(row).style.transparency <= faintestAlpha;
  }

  void record(std::optional<Hit> hit, std::uint32_t row) {
    if (!hit || isFadedOut(row)) return;
    if (!wantsAll_) {
      found_.clear();
      reach_ = hit->distance;
    }
    found_.push_back({std::move(*hit), row, pass_});
  }

  void traceWorld(const Probe& probe, std::optional<bool> overlay) {
    const float pixelRadius = table_.batches().pixelRadius();
    const Beam beam = pixelRadius > 0 ? probe.beam(pixelRadius) : Beam{probe.ray};
    traceIndex(table_.index(), beam, reach_, [&](std::uint32_t row) {
      if (isPickable(row, overlay)) {
        record(hitPiece(keyOfRow(row).item, table_.store().packed[row].worldFromLocal(), probe,
                        reach_),
               row);
      }
      return reach_;
    });
  }

  void pickScreenLabels(const Probe& probe, bool overlay, const View& view, Size size,
                        const Vec2& pixel) {
    const Vec3 forward = -Vec3(view.worldFromCamera[2]);
    for (const std::uint32_t row : table_.lists().screenLabels()) {
      if (!isPickable(row, overlay)) continue;
      const Vec3 position = table_.store().packed[row].position();
      const Label& label = keyOfRow(row).item.label();
      const std::optional<Vec2> seen = view.pixelOf(position, size);
      const Box rectangle = label.rectangle();
      if (!seen || rectangle.empty()) continue;
      const Vec2 anchor = fromBottomLeft(*seen, size);
      const Vec2 point = fromBottomLeft(pixel, size) - anchor - snapOf(label, anchor);
      if (glm::clamp(point, Vec2(rectangle.min), Vec2(rectangle.max)) != point) continue;
      const Ray& ray = probe.ray;
      const double distance =
          measuresDistance(view.lens)
              ? glm::distance(position, ray.origin)
              : glm::dot(position - ray.origin, forward) / glm::dot(ray.direction, forward);
      if (distance < probe.start || distance > reach_) continue;
      if (!options_.ignoreAlpha && !labelShowsAt(label, point, 1, options_.tolerance)) continue;
      record(Hit{.point = ray.origin + ray.direction * distance,
                 .normal = -ray.direction,
                 .distance = distance},
             row);
    }
  }

  // Each item of a HUD is a pass of its own, since the later ones cover the earlier.
  void pickHuds(Size size, const Vec2& pixel) {
    const Vec3 place(fromBottomLeft(pixel, size), 0);
    const Probe probe{.ray = {place + Vec3(0, 0, 1)},
                      .pixels = options_.tolerance,
                      .pixelSize = 1,
                      .ignoresAlpha = options_.ignoreAlpha};
    const std::vector<std::uint32_t> fixtures = orderedUnboundedRows(table_);
    for (const std::uint32_t row : fixtures | std::views::reverse) {
      if (satisfied() || !table_.store().rows[row].draws() || !isPickable(row, std::nullopt))
        continue;
      const DrawItem& item = keyOfRow(row).item;
      const Mat4 pixelsFromOverlay = pixelsFromHud(*hudAbove(table_.store(), row), size);
      Mat4 pixelsFromLocal = toMatrix({.scale = {1, 1, 0}}) * pixelsFromOverlay *
                             table_.store().packed[row].worldFromLocal();
      if (item.isScreenLabel()) {
        const Vec2 position(pixelsFromLocal[3]);
        pixelsFromLocal = toMatrix({.translation = {position + snapOf(item.label(), position), 0}});
      }
      beginPass(2);
      if (std::optional<Hit> hit = hitPiece(item, pixelsFromLocal, probe, reach_, true)) {
        hit->point = transformPoint(glm::inverse(pixelsFromOverlay), hit->point);
        hit->normal = {0, 0, 1};
        hit->distance = 0;
        record(std::move(hit), row);
      }
    }
  }

  std::vector<Hit> finish() {
    std::ranges::sort(found_, {}, [](const Found& found) {
      return std::tuple(found.pass, found.hit.distance, found.row);
    });
    std::vector<Hit> hits;
    for (Found& found : found_) {
      found.hit.path = table_.pathOf(found.row);
      if (kindOf(*found.hit.path.node()) == Kind::CustomNode) {
        found.hit.item = table_.store().links[found.row].source;
      }
      hits.push_back(std::move(found.hit));
    }
    return hits;
  }

  const PlacementTable& table_;
  PickOptions options_;
  std::shared_ptr<LevelChoice> levels_;  // Null without a view.
  bool wantsAll_;
  int pass_ = 0;
  double reach_ = 0;
  std::vector<Found> found_;
};

std::optional<Hit> firstHit(std::vector<Hit> hits) {
  if (hits.empty()) return std::nullopt;
  return std::move(hits.front());
}

}  // namespace
}  // namespace detail

std::optional<Hit> pick(const Scene& scene, const Ray& ray, const PickOptions& options) {
  return detail::firstHit(detail::Picker(scene, options, false).alongRay(ray));
}

std::optional<Hit> pick(const Scene& scene, const View& view, const Vec2& pixel, Size size,
                        const PickOptions& options) {
  return detail::firstHit(detail::Picker(scene, options, false).atPixel(view, size, pixel));
}

std::vector<Hit> pickAll(const Scene& scene, const Ray& ray, const PickOptions& options) {
  return detail::Picker(scene, options, true).alongRay(ray);
}

std::vector<Hit> pickAll(const Scene& scene, const View& view, const Vec2& pixel, Size size,
                         const PickOptions& options) {
  return detail::Picker(scene, options, true).atPixel(view, size, pixel);
}

}  // namespace coppice
