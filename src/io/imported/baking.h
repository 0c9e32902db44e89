#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "coppice/scene/clip.h"

#include "io/imported/curve.h"
#include "io/loading/source.h"

/// These formats key Euler angles, pivots and the like, which a `Track` cannot. So a pose is
/// sampled at its curves' keys, and between them until straight tracks follow it closely.
namespace coppice::detail::imported {

struct CurveRange {
  std::vector<const Curve*> curves{};
  /// The part of the curves that the clip plays, from its time 0. With no end, it plays them out.
  double start = 0;
  double end = 0;
  /// For keys that are whole matrices, between which the curves mean nothing.
  bool keysOnly = false;
};

/// The functions take a time on the curves, and change only where `range.curves` do.
void bakeTransform(Source& source, const CurveRange& range,
                   const std::function<Trs(double)>& poseAt, const std::shared_ptr<Transform>& node,
                   Clip& clip);
void bakeWeights(Source& source, const CurveRange& range,
                 const std::function<std::vector<double>(double)>& weightsAt,
                 const std::vector<std::shared_ptr<Shape>>& shapes, Clip& clip);

}  // namespace coppice::detail::imported
