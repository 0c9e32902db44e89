#pragma once

#include <cstdint>
#include <utility>

#include "coppice/scene/view.h"

#include "scene/table/placement_table.h"

namespace coppice::detail {

/// A box around all that a table draws in the world, kept until the table changes.
class SceneExtent {
 public:
  const Box& of(const PlacementTable& table);

 private:
  std::uint64_t identity_ = 0;
  std::uint64_t revision_ = 0;
  Box box_;
};

/// To the nearest and the farthest point of a box that is not empty.
std::pair<double, double> distancesTo(const Box& box, const Vec3& eye);

/// The view, with near and far planes around the box if it asks for that.
View withClipRangeFitted(View view, const Box& box);

}  // namespace coppice::detail
