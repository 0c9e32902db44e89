#pragma once

#include <array>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/core/math.h"
#include "coppice/scene/transform.h"

namespace coppice {

enum class JointKind {
  Fixed,
  Revolute,    ///< Turns about its axis, between limits.
  Continuous,  ///< Turns about its axis, as a wheel does.
  Prismatic,   ///< Slides along its axis.
  Planar,      ///< Free in the plane across its axis: x, y and an angle.
  Floating,    ///< Free in space: x, y, z, and a quaternion's w, x, y, z.
  Ball,        ///< Turns freely about its origin: a quaternion's w, x, y, z.
};
/// As robot files spell them, in the enum's order.
inline constexpr std::array<std::string_view, 7> jointKindNames{
    "fixed", "revolute", "continuous", "prismatic", "planar", "floating", "ball"};

/// Ties a joint's value to another's: `multiplier · value + offset`.
struct Mimic {
  std::string joint{};  ///< The name of the joint that leads.
  double multiplier = 1;
  double offset = 0;

  bool operator==(const Mimic&) const = default;
};

/// One joint's share of a named pose of the robot.
struct JointKeyframe {
  std::string name{};
  std::vector<double> values{};

  bool operator==(const JointKeyframe&) const = default;
};

/// What a joint is, apart from its value. Angles are in radians and lengths in metres.
struct JointData {
  JointKind kind = JointKind::Fixed;
  Vec3 translation{0};        ///< In the parent's space, at a value of 0.
  Quat rotation{1, 0, 0, 0};  ///< Likewise.
  Vec3 axis{1, 0, 0};         ///< In the joint's own space.
  double lower = -std::numeric_limits<double>::infinity();
  double upper = std::numeric_limits<double>::infinity();
  std::optional<Mimic> mimic{};
  std::vector<JointKeyframe> keyframes{};

  bool operator==(const JointData&) const = default;
};

/// A transform that a few numbers place. A robot is a tree in which each `RobotLink` holds its
/// shapes and its joints, and each joint the next link. `Robot` finds and sets them by name.
class Joint : public Transform {
 public:
  /// Normalises the rotation and the axis. Throws if either is zero, a number but a limit is not
  /// finite, or a keyframe does not suit the kind.
  explicit Joint(JointData data = {});

  const JointData& data() const { return data_; }

  /// Whether it is revolute, continuous or prismatic.
  bool hasValue() const;

  /// The angle or the distance last set: 0 at first.
  double value() const { return value_; }
  /// Sets the translation and the rotation of this joint alone: `Robot::setJoint` also moves those
  /// that mimic it. A value beyond a limit is taken as it is, since measured ones often are. Throws
  /// if the value is not finite, or is not 0 for a joint without one.
  void setValue(double value);

  /// How many numbers place it: see `JointKind`. They are those of MuJoCo's `qpos`.
  std::size_t valueCount() const;
  /// Those of a planar, floating or ball joint are read from its transform, however that was set.
  std::vector<double> values() const;
  /// Throws what `setValues` would: unless there are `valueCount()` finite numbers, with no
  /// quaternion of zero.
  void checkValues(std::span<const double> values) const;
  void setValues(std::span<const double> values);

  bool withinLimits() const { return value_ >= data_.lower && value_ <= data_.upper; }

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  JointData data_;
  double value_ = 0;
};

/// A mount for a camera or a light, which a `Robot` turns whenever it moves. With a target, its −Z
/// points at that link, and its +Y leans towards the first link's +Z. Without one, it keeps the
/// axes of the first link.
class Gimbal : public Transform {
 public:
  /// The name of a link, or empty.
  const std::string& target() const { return target_; }
  void setTarget(const std::string& link) { assign(target_, link, Actions::Modified); }

 private:
  std::string target_;
};

/// A rigid part of a robot. What is added to it moves with it, as a tool or a camera does.
class RobotLink : public Group {
 public:
  /// The names of the plain groups in which a link keeps shapes that are hidden at first.
  static constexpr std::string_view collisionsName = "collisions";
  static constexpr std::string_view sitesName = "sites";

  /// The children that draw this link alone: all but those groups, and what holds a joint, a link,
  /// a camera or a light.
  std::vector<std::shared_ptr<Node>> visuals() const;
  /// These set each of the `visuals()`, and so leave the links below as they are.
  void showVisuals(bool shown);
  void setVisualLayers(Layers layers);

  /// Null if the link has none.
  std::shared_ptr<Group> collisions() const;
  std::shared_ptr<Group> sites() const;
};

}  // namespace coppice
