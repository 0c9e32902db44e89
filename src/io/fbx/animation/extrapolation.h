#pragma once

#include "io/fbx/objects/document.h"
#include "io/imported/curve.h"

namespace coppice::detail::fbx {

/// A moment after `time` that a saved file's floats can still tell from it, and before `next`.
double justAfter(double time, double next);

/// Adds the keys that a curve's pre- and post-extrapolation stand for, from `start` to `end`.
void extrapolate(const Document& document, const Record& record, double start, double end,
                 imported::Curve& curve);

}  // namespace coppice::detail::fbx
