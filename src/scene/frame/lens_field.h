#pragma once

#include <vector>

#include "coppice/scene/lens_projection.h"
#include "coppice/scene/view.h"

#include "scene/spatial/queries.h"

namespace coppice::detail {

/// Bounds on the directions that a curved lens sees, for culling.
class LensField {
 public:
  /// It takes in this many pixels around the picture too.
  LensField(const Intrinsics& intrinsics, double margin);

  bool isOf(const Intrinsics& intrinsics, double margin) const {
    return intrinsics == intrinsics_ && margin == margin_;
  }

  /// As `cullIndex`, for a view through this lens.
  void cull(const ClusterIndex& index, const View& view, std::vector<ClusterLanes>& visible) const;

 private:
  Intrinsics intrinsics_;
  double margin_;
  double widest_ = 0;  // From the axis.
  Box slopes_;         // Of use if the field lies ahead.
};

/// The slopes from the axis, in x and y, of a rectangle that a curved lens shows whole, with this
/// share of the picture left free on each side.
Box slopesInside(const LensProjection& projection, double margin);

}  // namespace coppice::detail
