#pragma once

#include <memory>
#include <span>
#include <string>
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
  /// The same for a joint of any kind: see `Joint::setValues`.
  void setJoint(std::string_view name, std::span<const double> values);

  /// The `Joint::values` of each of `joints()`, one after another. For a model from an MJCF file,
  /// this is MuJoCo's `qpos`.
  std::vector<double> jointValues() const;
  /// Joints that mimic another take their own values too. If it throws, nothing has moved.
  void setJointValues(std::span<const double> values);

  /// The names of the poses that the joints keep.
  std::vector<std::string> keyframes() const;
  void setKeyframe(std::string_view name);

  /// From the link's space to the one that the root is placed in.
  Mat4 linkPose(std::string_view name) const;
  /// The same for each of `links()`.
  std::vector<Mat4> linkPoses() const;
  /// Puts each of `links()` there, whatever its joints allow, as a simulator's results demand. It
  /// moves the joint above the link, or else the transform, and `Joint::value` does not follow. If
  /// it throws, nothing has moved.
  void setLinkPoses(std::span<const Mat4> poses);

  /// Moves each joint that mimics another, and turns each `Gimbal`. It is needed only after joints
  /// have been built, or set without a `Robot`.
  void settle();

  /// For every link: see `RobotLink`.
  void showVisuals(bool shown);
  void showCollisions(bool shown);
  void showSites(bool shown);
  /// Adds red, green and blue arrows of this length along each joint's X, Y and Z. With 0, it
  /// takes them away.
  void showJointFrames(double length);

 private:
  struct Index;
  std::shared_ptr<const Index> index_;
};

}  // namespace coppice
