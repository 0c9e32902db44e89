#pragma once

#include "io/fbx/objects/document.h"
#include "io/imported/curve.h"

namespace coppice::detail::fbx {

/// An `AnimationCurve`, extrapolated far enough to cover the seconds from `start` to `end`. It may
/// have no keys.
imported::Curve readCurve(const Document& document, const Record& record, double start, double end);

}  // namespace coppice::detail::fbx
