#pragma once

#include "io/fbx/document.h"
#include "io/imported/curve.h"

namespace coppice::detail::fbx {

inline constexpr double ticksPerSecond = 46'186'158'000;

/// An `AnimationCurve`, with its values times `scale`. It may have no keys.
imported::Curve readCurve(const Document& document, const Record& record, double scale);

}  // namespace coppice::detail::fbx
