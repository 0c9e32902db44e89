#pragma once

#include <map>
#include <memory>

#include "io/robot/shape_library.h"
#include "io/sdf/materials.h"

namespace coppice::detail::sdf {

/// Makes the nodes of `<visual>` and `<collision>` elements.
class LinkShapes {
 public:
  explicit LinkShapes(ImageQueue& images) : materials_(images) {}

  /// Null if there is nothing to show.
  std::shared_ptr<Node> read(RobotElement holder, const RigidPose& pose, ShapeUse use);

 private:
  struct Form {
    ScaledShape shape{};
    RigidPose pose{};
  };

  Form form(RobotElement element, ShapeUse use);
  Form mesh(RobotElement element, ShapeUse use);
  Form heightMap(RobotElement element);

  ShapeLibrary library_{ShapeLibrary::GltfAxes::Kept};
  Materials materials_;
  std::map<pugi::xml_node, Form> forms_;
};

}  // namespace coppice::detail::sdf
