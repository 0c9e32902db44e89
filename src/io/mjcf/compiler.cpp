#include "io/mjcf/compiler.h"

#include <cmath>

#include <fmt/core.h>

#include "core/math/rotation.h"

namespace coppice::detail::mjcf {
namespace {

Vec3 unitOrFail(const Vec3& vector, RobotElement holder, const char* name) {
  if (!std::isnormal(glm::dot(vector, vector))) {
    holder.fail(fmt::format("the {} of <{}> is no rotation", name, holder.tag()));
  }
  return glm::normalize(vector);
}

Quat rotationIn(RobotElement holder, const Compiler& compiler) {
  const Attributes own(holder);
  int ways = 0;
  for (const char* name : {"quat", "euler", "axisangle", "xyaxes", "zaxis"})
    ways += own.has(name) ? 1 : 0;
  if (ways > 1) holder.fail(fmt::format("<{}> states its orientation in two ways", holder.tag()));

  if (own.has("euler")) return compiler.eulerRotation(own.vector("euler"));
  if (own.has("zaxis")) return rotationFromZ(own.direction("zaxis", {0, 0, 1}));
  if (own.has("axisangle")) {
    const auto [x, y, z, angle] = own.numbers<4>("axisangle", {0, 0, 1, 0});
    return glm::angleAxis(angle * compiler.radiansPerUnit,
                          unitOrFail({x, y, z}, holder, "axisangle"));
  }
  if (own.has("xyaxes")) {
    const auto axes = own.numbers<6>("xyaxes", {1, 0, 0, 0, 1, 0});
    const Vec3 x = unitOrFail({axes[0], axes[1], axes[2]}, holder, "xyaxes");
    const Vec3 z = unitOrFail(glm::cross(x, Vec3(axes[3], axes[4], axes[5])), holder, "xyaxes");
    return glm::quat_cast(Mat3(x, glm::cross(z, x), z));
  }
  return quaternionOf(own, "quat");
}

}  // namespace

Compiler::Compiler(const Document& document) {
  for (const RobotElement section : document.sections("compiler")) {
    const Attributes given(section);
    if (given.has("angle")) {
      radiansPerUnit = given.choice("angle", {"degree", "radian"}) == "degree" ? radians(1) : 1;
    }
    if (given.has("eulerseq")) eulerSequence = given.text("eulerseq");
    if (eulerSequence.size() != 3 ||
        eulerSequence.find_first_not_of("xyzXYZ") != std::string::npos) {
      section.fail("eulerseq must be three of the letters x, y, z, X, Y and Z");
    }
    if (given.has("assetdir")) meshFolder = textureFolder = given.text("assetdir");
    if (given.has("meshdir")) meshFolder = given.text("meshdir");
    if (given.has("texturedir")) textureFolder = given.text("texturedir");
    if (given.has("coordinate"))
      isGlobal = given.choice("coordinate", {"local", "global"}) == "global";
    stripsPaths = given.flag("strippath", stripsPaths);
    hasAutoLimits = given.flag("autolimits", hasAutoLimits);
    fitsBoundingBox = given.flag("fitaabb", fitsBoundingBox);
    discardsVisuals = given.flag("discardvisual", discardsVisuals);
    if (given.flag("alignfree")) {
      section.warn(
          "alignfree is not applied, so a free body keeps the frame that the file gives it");
    }
  }
}

/// A small letter turns about an axis that has moved, and a capital about a fixed one.
Quat Compiler::eulerRotation(const Vec3& angles) const {
  Quat rotation(1, 0, 0, 0);
  int at = 0;
  for (const char letter : eulerSequence) {
    const bool moves = letter >= 'x';
    const auto axis = static_cast<Axis>(letter - (moves ? 'x' : 'X'));
    const Quat turn = glm::angleAxis(angles[at++] * radiansPerUnit, unitVector(axis));
    rotation = moves ? rotation * turn : turn * rotation;
  }
  return rotation;
}

RigidPose Compiler::pose(const Attributes& attributes) const {
  const RobotElement holder =
      attributes.holderOf({"quat", "euler", "axisangle", "xyaxes", "zaxis"});
  return {attributes.vector("pos"), holder ? rotationIn(holder, *this) : Quat(1, 0, 0, 0)};
}

Quat quaternionOf(const Attributes& attributes, const char* name) {
  const auto [w, x, y, z] = attributes.numbers<4>(name, {1, 0, 0, 0});
  const Quat rotation(w, x, y, z);
  if (!std::isnormal(glm::dot(rotation, rotation))) {
    const RobotElement holder = attributes.holderOf({name});
    holder.fail(fmt::format("the {} of <{}> is no rotation", name, holder.tag()));
  }
  return glm::normalize(rotation);
}

}  // namespace coppice::detail::mjcf
