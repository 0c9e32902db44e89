#pragma once

#include <array>

#include "coppice/core/math.h"

#include "io/fbx/document.h"

namespace coppice::detail::fbx {

/// Where a model is in its parent, with its pivots, offsets and fixed turns.
class ModelPose {
 public:
  /// The properties that clips animate, in the order of `Values`.
  static constexpr std::array<std::string_view, 3> properties{"Lcl Translation", "Lcl Rotation",
                                                              "Lcl Scaling"};
  using Values = std::array<Vec3, 3>;

  explicit ModelPose(const Element& model);

  const Values& rest() const { return rest_; }
  Trs at(const Values& values) const;

 private:
  Values rest_;
  double order_;
  Quat before_;
  Quat after_;
  Vec3 rotationOffset_;
  Vec3 rotationPivot_;
  Vec3 scalingOffset_;
  Vec3 scalingPivot_;
};

/// Moves a model's own geometry, but not its children.
Trs geometricTransform(const Element& model);

}  // namespace coppice::detail::fbx
