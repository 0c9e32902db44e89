#include "io/fbx/lod_group.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "coppice/scene/bounds.h"
#include "coppice/scene/lod.h"

// An `Lod` switches at sizes in pixels, and FBX at distances or at percentages of the screen. They
// are converted for a view of 45° that is 1,080 pixels high.

namespace coppice::detail::fbx {
namespace {

constexpr double screenPixels = 1080;

enum class LevelDisplay : std::uint8_t { ByThreshold, Always, Never };

/// The size at which each of `numbers` but the last gives way to the next.
std::vector<double> minSizesOf(const Element& settings, const std::vector<std::size_t>& numbers,
                               const Lod& lod, double magnification) {
  const bool inPercent = settings.number("ThresholdsUsedAsPercentage", 0) != 0;
  double sizeAtOneUnit = 0;
  if (const Box box = inPercent ? Box() : localBounds(lod); !box.empty()) {
    sizeAtOneUnit = glm::distance(box.min, box.max) * screenPixels / (2 * std::tan(pi / 8));
    if (settings.number("WorldSpace", 1) != 0) sizeAtOneUnit *= magnification;
  }
  std::vector<double> sizes;
  for (std::size_t index = 0; index + 1 < numbers.size(); ++index) {
    const double threshold = settings.number(fmt::format("Thresholds|Level{}", numbers[index]), 0);
    double size = inPercent ? threshold / 100 * screenPixels : sizeAtOneUnit / threshold;
    // Game engines' exporters state no thresholds.
    if (!(size > 0) || !std::isfinite(size))
      size = (index > 0 ? sizes.back() : screenPixels / 2) / 2;
    sizes.push_back(index > 0 ? std::min(size, sizes.back()) : size);
  }
  return sizes;
}

}  // namespace

void addLodLevels(const Document& document, const Element& model,
                  const std::vector<std::shared_ptr<Node>>& levels, double magnification,
                  Group& group) {
  const std::vector<const Element*> attributes = model.sourcesOf("NodeAttribute", "LodGroup");
  const Element& settings = attributes.empty() ? model : *attributes.front();
  document.reserve(*model.record, levels.size(),
                   settings.record->child("Properties70").children.size());
  const auto lod = group.add<Lod>();
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < levels.size(); ++number) {
    const double display = settings.number(fmt::format("DisplayLevels|Level{}", number), 0);
    if (display == static_cast<double>(LevelDisplay::ByThreshold)) {
      lod->addChild(levels[number]);
      numbers.push_back(number);
      continue;
    }
    if (display == static_cast<double>(LevelDisplay::Never)) levels[number]->setVisible(false);
    group.addChild(levels[number]);
  }
  lod->setMinSizes(minSizesOf(settings, numbers, *lod, magnification));
}

}  // namespace coppice::detail::fbx
