#include "coppice/scene/effects.h"

#include "scene/graph/checks.h"

namespace coppice {

Effects::Effects(const EffectsData& data) : Node(detail::Kind::Effects) { setData(data); }

void Effects::setData(const EffectsData& data) {
  detail::requireNotNegative(data.occlusionRadius, "an occlusion radius");
  detail::requireNotNegative(data.bloom, "the strength of bloom");
  assign(data_, data);
}

}  // namespace coppice
