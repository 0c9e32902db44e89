#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "coppice/core/array.h"
#include "coppice/core/math.h"
#include "coppice/scene/group.h"

namespace coppice {

/// The joints that a mesh's `influences` refer to. A vertex goes where its joints take it, whatever
/// transforms lie above the shape alone.
///
/// A joint is followed relative to the nearest node above both it and the shape. So all placements
/// of a model share one pose, and a clone has its own. A skin does not keep its joints alive: one
/// that is gone, or null, leaves its vertices where the mesh has them.
class Skin : public Object {
 public:
  /// `inverseBindMatrices` take the mesh to each joint's own space. There is one for each joint, or
  /// none if all are the identity. Throws unless they are finite.
  explicit Skin(const std::vector<std::shared_ptr<Group>>& joints,
                Array<Mat4> inverseBindMatrices = {});

  std::size_t jointCount() const { return joints_.size(); }
  std::shared_ptr<Group> joint(std::size_t index) const;

  /// One for each joint.
  const Array<Mat4>& inverseBindMatrices() const { return inverseBindMatrices_; }

 protected:
  std::shared_ptr<Object> duplicate(CloneMap& map) const override;
  void relink(const CloneMap& map) override;

 private:
  std::vector<std::weak_ptr<Group>> joints_;
  Array<Mat4> inverseBindMatrices_;
};

}  // namespace coppice
