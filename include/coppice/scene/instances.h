#pragma once

#include <cstddef>

#include "coppice/core/array.h"
#include "coppice/geometry/instance_transform.h"
#include "coppice/scene/group.h"

namespace coppice {

/// A group placed once for each entry of an array, with no node for each copy. Lights, cameras and
/// fog below it are ignored, and `Scene::warnings()` says so.
class Instances : public Group {
 public:
  explicit Instances(Array<InstanceTransform> transforms = {});

  const Array<InstanceTransform>& transforms() const { return transforms_; }

  /// Throws and changes nothing if a number is not finite, a rotation is zero, or the scene would
  /// pass the limit on placements.
  void setTransforms(Array<InstanceTransform> transforms);

  /// Moves one copy, at a cost that does not depend on how many there are.
  void setTransform(std::size_t entry, const InstanceTransform& transform);

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;

 private:
  Array<InstanceTransform> transforms_;
};

}  // namespace coppice
