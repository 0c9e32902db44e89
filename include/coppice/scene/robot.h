#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "coppice/core/math.h"
#include "coppice/scene/joint.h"
#include "coppice/scene/node_ref.h"

namespace coppice {

/// The joints and links at and below a node, by name:
///
///     Robot arm(load("arm.urdf").root);
///     arm.setJoint("elbow", 0.3);
///
/// The pose is in the nodes, so clones and saved files keep it. Make a new `Robot` after adding,
/// removing or renaming joints or links. A name that is unknown, or is there twice, throws.
class Robot {
 public:
  explicit Robot(NodeRef root);

  /// In depth-first order. Both are empty for a model that is no robot.
  std::span<const std::shared_ptr<Joint>> joints() const;
  std::span<const std::shared_ptr<RobotLink>> links() const;

  const std::shared_ptr<Joint>& joint(std::string_view name) const;
  const std::shared_ptr<RobotLink>& link(std::string_view name) const;

  /// Calls `Joint::setValue` on the joint, and on those that mimic it.
  void setJoint(std::string_view name, double value);

  /// From the link's space to the one that the root is placed in.
  Mat4 linkPose(std::string_view name) const;
  /// The same for each of `links()`.
  std::vector<Mat4> linkPoses() const;

 private:
  struct Index;
  std::shared_ptr<const Index> index_;
};

}  // namespace coppice
