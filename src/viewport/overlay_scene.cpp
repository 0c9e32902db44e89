#include "viewport/overlay_scene.h"

#include <cmath>

#include <fmt/core.h>

#include "coppice/scene/bounds.h"
#include "coppice/scene/transform.h"
#include "coppice/scene/vertex_sets.h"

namespace coppice::detail {
namespace {

/// It reaches well beyond `bounds`. Its lines lie at multiples of a power of ten, or of five times
/// one.
std::shared_ptr<Node> floorGridUnder(const Box& bounds, Axis up) {
  const double diagonal = bounds.empty() ? 0 : glm::length(bounds.size());
  const double side = std::isnormal(diagonal) ? 1.5 * diagonal : 10;
  double cell = std::pow(10.0, std::floor(std::log10(side / 8)));
  if (side / cell > 40) cell *= 5;
  const int cells = 2 * static_cast<int>(std::ceil(side / cell / 2));

  Vec3 center = bounds.empty() ? Vec3(0) : glm::round(bounds.center() / cell) * cell;
  center[static_cast<int>(up)] = 0;
  const Rgba grey(0.27F, 0.28F, 0.31F, 1);
  auto grid = make<Transform>(Trs{.translation = center, .scale = Vec3(cell)});
  grid->add<LineSet>(floorGridLines({.size = static_cast<double>(cells),
                                     .cells = cells,
                                     .up = up,
                                     .color = grey,
                                     .centerColor = grey}));
  return grid;
}

}  // namespace

void OverlayScene::showGrid(bool visible, const Scene& shown) {
  if (grid_) std::exchange(grid_, nullptr)->detach();
  if (!visible) return;
  grid_ = floorGridUnder(framedBounds(shown.root()), shown.upAxis());
  scene_.root().addChild(grid_);
}

void OverlayScene::setHighlight(const Path& path) {
  if (std::exchange(overlay_.highlight, path) != path) ++otherChanges_;
}

void OverlayScene::showStatistics(bool visible) {
  if (std::exchange(statisticsVisible_, visible) == visible) return;
  counts_.clear();
  captions_.set(Anchor::TopRight, {}, Rgba(1));
  ++otherChanges_;
}

bool OverlayScene::recordStatistics(const FrameStats& stats, double seconds) {
  const std::string counts =
      fmt::format("Drawn\t{}\nCulled\t{}\nDraw calls\t{}\nTriangles\t{}", stats.drawn, stats.culled,
                  stats.drawCalls, stats.triangles);
  captions_.set(Anchor::TopRight,
                fmt::format("{}\nUploaded\t{:.1f} kB\nDraw time\t{:.1f} ms", counts,
                            static_cast<double>(stats.bytesUploaded) / 1000, seconds * 1000),
                Rgba(1));
  return std::exchange(counts_, counts) != counts;
}

}  // namespace coppice::detail
