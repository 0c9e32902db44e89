#include "io/fbx/model_pose.h"

namespace coppice::detail::fbx {
namespace {

Quat fromEulerDegrees(const Vec3& angles, double order = 0) {
  // The axes, in the order in which they turn a point.
  constexpr std::array<std::string_view, 6> orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
  Quat rotation(1, 0, 0, 0);
  for (const char name : orders[order > 0 && order < 6 ? static_cast<std::size_t>(order) : 0]) {
    const int axis = name - 'X';
    rotation = glm::angleAxis(radians(angles[axis]), Mat3(1)[axis]) * rotation;
  }
  return rotation;
}

}  // namespace

ModelPose::ModelPose(const Element& model)
    : rest_{model.vector(properties[0], Vec3(0)), model.vector(properties[1], Vec3(0)),
            model.vector(properties[2], Vec3(1))},
      order_(model.number("RotationOrder", 0)),
      before_(fromEulerDegrees(model.vector("PreRotation", Vec3(0)))),
      after_(glm::conjugate(fromEulerDegrees(model.vector("PostRotation", Vec3(0))))),
      rotationOffset_(model.vector("RotationOffset", Vec3(0))),
      rotationPivot_(model.vector("RotationPivot", Vec3(0))),
      scalingOffset_(model.vector("ScalingOffset", Vec3(0))),
      scalingPivot_(model.vector("ScalingPivot", Vec3(0))) {}

/// `T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹`, which has no shear.
Trs ModelPose::at(const Values& values) const {
  const auto& [translation, angles, scale] = values;
  const Quat rotation = before_ * fromEulerDegrees(angles, order_) * after_;
  const Vec3 swung = scalingOffset_ + scalingPivot_ - scale * scalingPivot_ - rotationPivot_;
  return {translation + rotationOffset_ + rotationPivot_ + rotation * swung, rotation, scale};
}

Trs geometricTransform(const Element& model) {
  return {model.vector("GeometricTranslation", Vec3(0)),
          fromEulerDegrees(model.vector("GeometricRotation", Vec3(0))),
          model.vector("GeometricScaling", Vec3(1))};
}

}  // namespace coppice::detail::fbx
