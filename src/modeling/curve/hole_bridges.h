#pragma once

#include <cstdint>
#include <vector>

#include "coppice/core/math.h"

namespace coppice::modeling {

struct RingCorner {
  Vec2 place{0};
  std::uint32_t point = 0;
};

using CornerRing = std::vector<RingCorner>;

/// One polygon that runs round the counter-clockwise `outer`, and by a cut to each of the clockwise
/// `holes`, round it and back.
CornerRing bridgeHoles(CornerRing outer, std::vector<CornerRing> holes);

}  // namespace coppice::modeling
