#include <algorithm>
#include <cmath>

#include "coppice/geometry/each_item.h"

#include "geometry/assembly/kits.h"
#include "modeling/mesh/edit/decimate.h"
#include "nodes.h"

namespace coppice::modules::scene {
namespace {

using namespace proc;

Geometry coarsened(Geometry geometry, const detail::SimplifyOptions& options) {
  return withEachItem(std::move(geometry), [&](Geometry& item) {
    if (item.surface.faceCount() == 0) return;
    const std::vector<std::uint8_t> all(item.surface.faceCount(), 1);
    Surface simpler = modeling::decimateFaces(item.surface, all, options);
    // One that would vanish is small enough as it is.
    if (simpler.faceCount() > 0) item.surface = std::move(simpler);
  });
}

/// The levels lie inside an item of their own, where joining and filtering leave them alone.
Geometry asLevels(const Geometry& finest, std::vector<Geometry> levels, std::vector<float> sizes) {
  for (Geometry& level : levels) {
    detail::checkNesting(detail::nestingDepth(level) + 2);
    level.name.clear();
    level.origin -= finest.origin;
    level.lights = {};
    level.settings = {};
  }
  const Geometry item{.name = finest.name,
                      .instances = detail::singleInstance(std::move(levels), {}, std::move(sizes))};
  return {.origin = finest.origin,
          .instances = detail::singleInstance({item}),
          .lights = finest.lights,
          .settings = finest.settings};
}

void declareLevels(NodeBuilder& node) {
  const int count = node.setting<int>("count", 3, "How many levels there are.", {1, 16});
  const auto finest = node.input<Geometry>("geometry", "The finest level.");
  std::vector<proc::Input<Geometry>> given;
  for (int number = 2; number <= count; ++number) {
    given.push_back(node.input<Geometry>(
        "level" + std::to_string(number),
        "A coarser level of your own. Without it, the nearest finer one is simplified."));
  }
  const auto ratio = node.input<float>(
      "ratio", 0.25F, "The share of a level's triangles that the next one keeps.", {0.001, 1});
  const auto size = node.input<float>(
      "size", 200,
      "The finest is shown while its box's diagonal spans so many pixels. Each further level's "
      "size is less by the root of the ratio, so that triangles stay as large on screen.",
      {0});
  const auto minSize =
      node.input<float>("minSize", 0, "Below so many pixels, nothing is shown.", {0});
  const auto lockBorders =
      node.input<bool>("lockBorders", false,
                       "Whether open borders keep all their points, so that tiles still meet.");
  const auto output = node.output<Geometry>(
      "geometry", "One instance with levels. Realizing, and other programs, take the finest.");
  node.run([=](Context& context) {
    if (detail::isEmpty(context[finest])) return;
    std::vector<Geometry> levels{context[finest]};
    std::vector<float> sizes;
    Geometry source = context[finest];
    double share = 1;
    float least = context[size];
    for (const auto input : given) {
      sizes.push_back(std::max(least, context[minSize]));
      least *= std::sqrt(context[ratio]);
      if (detail::isEmpty(context[input])) {
        share *= context[ratio];
        levels.push_back(coarsened(
            source, {.ratio = share, .lockBorders = context[lockBorders], .allowSloppy = true}));
      } else {
        share = 1;
        levels.push_back(source = context[input]);
      }
    }
    sizes.push_back(context[minSize]);
    context.set(output, asLevels(context[finest], std::move(levels), std::move(sizes)));
  });
}

}  // namespace

void registerLevelNodes(Module& module) {
  module.node({.name = "Levels",
               .kind = NodeKind::Operator,
               .description = "Gives geometry levels of detail. In a scene, each copy of it shows "
                              "the one that suits its size on screen.",
               .library = "meshoptimizer"},
              declareLevels);
}

}  // namespace coppice::modules::scene
