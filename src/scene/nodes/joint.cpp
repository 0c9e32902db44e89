#include "coppice/scene/joint.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "core/math/finite.h"
#include "core/math/rotation.h"
#include "core/text/text.h"

namespace coppice {
namespace {

// Leaves a unit vector as it is, so that copying or saving a joint changes no bit of it.
template <class Vector>
Vector ofUnitLength(const Vector& vector, const std::string& what) {
  if (std::abs(glm::dot(vector, vector) - 1) < 1e-15) return vector;
  const Vector unit = vector / glm::length(vector);
  if (!detail::isFinite(unit) || glm::length(unit) == 0) {
    throw UsageError(what + " must be finite and not zero");
  }
  return unit;
}

Quat quaternionAtEnd(std::span<const double> values) {
  const std::span wxyz = values.last<4>();
  return {wxyz[0], wxyz[1], wxyz[2], wxyz[3]};
}

}  // namespace

Joint::Joint(JointData data) : data_(std::move(data)) {
  data_.rotation = ofUnitLength(data_.rotation, "a joint's rotation");
  data_.axis = ofUnitLength(data_.axis, "a joint's axis");
  if (std::isnan(data_.lower) || std::isnan(data_.upper)) {
    throw UsageError("a joint's limits must be numbers");
  }
  if (data_.mimic) {
    detail::requireFinite(data_.mimic->multiplier, "a mimic's multiplier");
    detail::requireFinite(data_.mimic->offset, "a mimic's offset");
  }
  for (const JointKeyframe& keyframe : data_.keyframes) checkValues(keyframe.values);
  setValue(0);
}

bool Joint::hasValue() const {
  return data_.kind == JointKind::Revolute || data_.kind == JointKind::Continuous ||
         data_.kind == JointKind::Prismatic;
}

void Joint::setValue(double value) {
  if (!std::isfinite(value)) {
    throw UsageError("the value of joint " + detail::quote(name()) + " must be finite");
  }
  Trs pose{data_.translation, data_.rotation, scale()};
  if (data_.kind == JointKind::Prismatic) {
    pose.translation += data_.rotation * data_.axis * value;
    detail::requireFinite(pose.translation, "a translation");
  } else if (hasValue()) {
    pose.rotation *= glm::angleAxis(value, data_.axis);
  } else if (value != 0) {
    throw UsageError("joint " + detail::quote(name()) +
                     (data_.kind == JointKind::Fixed
                          ? " is fixed, and takes no value"
                          : " moves in several directions, so one value cannot place it"));
  }
  value_ = value;
  setTrs(pose);
}

std::size_t Joint::valueCount() const {
  constexpr std::array<std::size_t, jointKindNames.size()> counts{0, 1, 1, 1, 3, 7, 4};
  return counts.at(static_cast<std::size_t>(data_.kind));
}

std::vector<double> Joint::values() const {
  if (valueCount() <= 1) return std::vector(valueCount(), value_);
  const Quat restFromParent = glm::conjugate(data_.rotation);
  const Vec3 shift = restFromParent * (translation() - data_.translation);
  const Quat turn = restFromParent * rotation();
  if (data_.kind == JointKind::Ball) return {turn.w, turn.x, turn.y, turn.z};
  if (data_.kind == JointKind::Floating) {
    return {shift.x, shift.y, shift.z, turn.w, turn.x, turn.y, turn.z};
  }
  const Vec3 inPlane = glm::conjugate(detail::rotationFromZ(data_.axis)) * shift;
  const double halfSine = glm::dot(Vec3(turn.x, turn.y, turn.z), data_.axis);
  return {inPlane.x, inPlane.y, 2 * std::atan2(halfSine, turn.w)};
}

void Joint::checkValues(std::span<const double> values) const {
  const auto refuse = [&](const std::string& cause) {
    throw UsageError(fmt::format("{} joint {} {}",
                                 jointKindNames.at(static_cast<std::size_t>(data_.kind)),
                                 detail::quote(name()), cause));
  };
  if (values.size() != valueCount()) {
    refuse(fmt::format("takes {} value{}, not {}", valueCount(), valueCount() == 1 ? "" : "s",
                       values.size()));
  }
  if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    refuse("takes only finite values");
  }
  if (values.size() >= 4 && !std::isnormal(glm::length(quaternionAtEnd(values)))) {
    refuse("needs a quaternion that is not zero");
  }
}

void Joint::setValues(std::span<const double> values) {
  checkValues(values);
  if (values.size() <= 1) {
    setValue(values.empty() ? 0 : values[0]);
    return;
  }
  Vec3 shift(0);
  if (data_.kind == JointKind::Floating) shift = {values[0], values[1], values[2]};
  const bool isPlanar = data_.kind == JointKind::Planar;
  if (isPlanar) shift = detail::rotationFromZ(data_.axis) * Vec3(values[0], values[1], 0);
  const Quat turn = isPlanar ? glm::angleAxis(values[2], data_.axis) : quaternionAtEnd(values);
  setTrs({data_.translation + data_.rotation * shift, data_.rotation * turn, scale()});
}

std::shared_ptr<Object> Joint::duplicate(CloneMap& /*map*/) const {
  auto copy = make<Joint>(data_);
  copy->value_ = value_;
  copy->setTrs({translation(), rotation(), scale()});
  copy->setOffset(offset());
  return copy;
}

}  // namespace coppice
