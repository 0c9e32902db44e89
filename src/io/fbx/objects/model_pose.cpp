#include "io/fbx/objects/model_pose.h"

#include <cmath>

namespace coppice::detail::fbx {

Quat fromEulerDegrees(const Vec3& angles, const RotationOrder& order) {
  Quat rotation(1, 0, 0, 0);
  for (const int axis : order) {
    if (angles[axis] != 0)
      rotation = glm::angleAxis(radians(angles[axis]), Mat3(1)[axis]) * rotation;
  }
  return rotation;
}

Vec3 toEulerDegrees(const Quat& rotation, const RotationOrder& order) {
  const auto [first, second, third] = order;
  const double sign = (first + 1) % 3 == second ? 1 : -1;
  const Mat3 columns = glm::mat3_cast(rotation);
  const double cosine = std::hypot(columns[first][first], columns[first][second]);
  Vec3 angles(0);
  angles[second] = std::atan2(-sign * columns[first][third], cosine);
  if (cosine > 1e-9) {
    angles[first] = std::atan2(sign * columns[second][third], columns[third][third]);
    angles[third] = std::atan2(sign * columns[first][second], columns[first][first]);
  } else {
    angles[first] = std::atan2(-sign * columns[third][second], columns[second][second]);
  }
  return angles * (180 / pi);
}

ModelPose::ModelPose(const Element& model)
    : rotationActive_(model.number("RotationActive", 1) != 0 &&
                      model.number("RotationSpaceForLimitOnly", 0) == 0) {
  for (std::size_t index = 0; index < properties.size(); ++index) {
    rest_[index] = model.vector(properties[index], Vec3(index == scaleIndex ? 1 : 0));
  }
  constexpr std::array<RotationOrder, 6> orders{
      {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
  const double order = model.number("RotationOrder", 0);
  if (rotationActive_ && order > 0 && order < 6) order_ = orders[static_cast<std::size_t>(order)];
}

/// `T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹`, which has no shear.
Trs ModelPose::at(const Values& values) const {
  const auto& [translation, angles, scale, before, after, rotationOffset, rotationPivot,
               scalingOffset, scalingPivot] = values;
  Quat rotation = fromEulerDegrees(angles, order_);
  if (rotationActive_) {
    rotation = fromEulerDegrees(before) * rotation * glm::conjugate(fromEulerDegrees(after));
  }
  const Vec3 swung = scalingOffset + scalingPivot - scale * scalingPivot - rotationPivot;
  return {translation + rotationOffset + rotationPivot + rotation * swung, rotation, scale};
}

Trs geometricTransform(const Element& model) {
  return {model.vector("GeometricTranslation", Vec3(0)),
          fromEulerDegrees(model.vector("GeometricRotation", Vec3(0))),
          model.vector("GeometricScaling", Vec3(1))};
}

}  // namespace coppice::detail::fbx
