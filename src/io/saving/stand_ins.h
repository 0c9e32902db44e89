#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "scene/nodes/draw_item.h"

namespace coppice::detail {

/// Materials that stand in for those with detail layers, which no other program has.
class StandIns {
 public:
  /// The item, with its layers baked into a material that lives as long as this does.
  DrawItem plain(const DrawItem& item);

 private:
  /// By the material, and by whether the mesh lacks each set of coordinates.
  std::map<std::tuple<const Material*, bool, bool>, std::shared_ptr<Material>> baked_;
};

}  // namespace coppice::detail
