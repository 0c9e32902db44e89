#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "coppice/scene/vertex_sets.h"

namespace coppice::detail {

/// The most properties that are read from one file.
inline constexpr std::size_t mostPointProperties = 4096;

/// The points of a file, some of which may not be finite.
struct Cloud {
  std::vector<Vec3f> positions{};
  std::vector<Rgba> colors{};
  std::vector<PointProperty> properties{};
};

/// Leaves out the points that are not finite, and numbers the names that are repeated.
std::shared_ptr<PointSet> makePointSet(Cloud cloud);

class DistinctNames {
 public:
  /// The name itself, or if that is taken, `name_2`, `name_3` and so on.
  std::string take(const std::string& name);

 private:
  /// With the last number that was tried for each.
  std::map<std::string, int> taken_{{"x", 1}, {"y", 1}, {"z", 1}};
};

}  // namespace coppice::detail
