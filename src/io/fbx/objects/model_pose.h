#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "coppice/core/math.h"

#include "io/fbx/objects/document.h"

namespace coppice::detail::fbx {

/// The axes, in the order in which they turn a point.
using RotationOrder = std::array<int, 3>;

Quat fromEulerDegrees(const Vec3& angles, const RotationOrder& order = {0, 1, 2});
Vec3 toEulerDegrees(const Quat& rotation, const RotationOrder& order);

/// Where a model is in its parent, with its pivots, offsets and fixed turns.
class ModelPose {
 public:
  /// What a pose is made of, in the order of `Values`. Clips may animate any of them.
  static constexpr std::array<std::string_view, 9> properties{
      "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
      "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot"};
  static constexpr std::size_t rotationIndex = 1;
  static constexpr std::size_t scaleIndex = 2;
  using Values = std::array<Vec3, properties.size()>;

  explicit ModelPose(const Element& model);

  const Values& rest() const { return rest_; }
  const RotationOrder& order() const { return order_; }
  Trs at(const Values& values) const;

 private:
  Values rest_{};
  bool rotationActive_;  // Without it, the order and the fixed turns do not count.
  RotationOrder order_{0, 1, 2};
};

/// Moves a model's own geometry, but not its children.
Trs geometricTransform(const Element& model);

}  // namespace coppice::detail::fbx
