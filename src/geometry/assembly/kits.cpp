#include "geometry/assembly/kits.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "coppice/core/error.h"

namespace coppice::detail {
namespace {

int depthOfKit(const Array<Geometry>& kit, int above, std::map<const Geometry*, int>& known) {
  if (kit.empty()) return 0;
  if (const auto found = known.find(kit.data()); found != known.end()) return found->second;
  checkNesting(above + 1);
  int below = 0;
  for (const Geometry& item : kit) {
    below = std::max(below, depthOfKit(item.instances.kit, above + 1, known));
  }
  return known[kit.data()] = below + 1;
}

}  // namespace

void checkNesting(int depth) {
  if (depth > maxNesting) {
    throw Error(fmt::format("instances lie more than {} deep inside one another", maxNesting));
  }
}

int nestingDepth(const Geometry& geometry) {
  std::map<const Geometry*, int> known;
  return depthOfKit(geometry.instances.kit, 0, known);
}

InstanceSet withLevelsInItem(InstanceSet instances) {
  if (instances.levelSizes.empty()) return instances;
  const Geometry item{.instances = singleInstance(instances.kit, {}, instances.levelSizes)};
  checkNesting(nestingDepth(item) + 1);
  instances.kit = {item};
  instances.levelSizes = {};
  return instances;
}

bool isEmpty(const Geometry& geometry) {
  return geometry.surface.positions.empty() && geometry.curves.positions.empty() &&
         geometry.points.positions.empty() && geometry.instances.transforms.empty() &&
         geometry.lights.empty() && geometry.settings.empty();
}

}  // namespace coppice::detail
