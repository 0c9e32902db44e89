#pragma once

#include <memory>

#include "io/robot/shape_library.h"
#include "io/urdf/materials.h"

namespace coppice::detail::urdf {

/// Makes the nodes of `<visual>` and `<collision>` elements.
class LinkShapes {
 public:
  LinkShapes(RobotFile& file, ImageQueue& images)
      : materials_(file.xml(), file.packages(), images) {}

  /// Null if there is nothing to show.
  std::shared_ptr<Node> read(RobotElement holder, ShapeUse use);

 private:
  ScaledShape primitive(RobotElement element);

  ShapeLibrary library_{ShapeLibrary::GltfAxes::Turned};
  VisualMaterials materials_;
};

}  // namespace coppice::detail::urdf
