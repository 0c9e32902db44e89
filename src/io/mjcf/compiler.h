#pragma once

#include <string>

#include "io/mjcf/attributes.h"
#include "io/mjcf/document.h"
#include "io/robot/assembly.h"

namespace coppice::detail::mjcf {

/// The settings of `<compiler>` that bear on what is seen, and the poses that depend on them.
struct Compiler {
  explicit Compiler(const Document& document);

  Quat eulerRotation(const Vec3& angles) const;
  /// From `pos`, and whichever of the five ways to state an orientation the element uses.
  RigidPose pose(const Attributes& attributes) const;

  double radiansPerUnit = radians(1);
  std::string eulerSequence = "xyz";
  std::string meshFolder;
  std::string textureFolder;
  bool stripsPaths = false;
  bool hasAutoLimits = true;
  bool fitsBoundingBox = false;
  bool discardsVisuals = false;
  /// Poses are in the world, as MuJoCo allowed before 2.3.
  bool isGlobal = false;
};

/// From an attribute's w, x, y and z.
Quat quaternionOf(const Attributes& attributes, const char* name);

}  // namespace coppice::detail::mjcf
