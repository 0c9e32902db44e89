#pragma once

#include <span>
#include <vector>

#include "render/light/light_list.h"
#include "render/light/shadow_fit.h"

/// Shares the shadow maps, and their memory, among the lights that ask for them.
namespace coppice::detail::render {

/// The maps of one light.
struct ShadowShare {
  const LightList::Entry* light = nullptr;
  std::size_t mapCount = 0;
  int mapSize = 0;  ///< A power of two.
};

struct ShadowBudget {
  std::vector<ShadowShare> shares;
  std::size_t leftOut = 0;  ///< Lights that reach the view, and get no maps.
};

/// There are `maxShadowMaps` maps, in the memory of sixteen of the fitter's size. Directional
/// lights come first, and then those that light the most of the picture.
ShadowBudget budgetShadows(const ShadowFitter& fitter, const LightList& lights,
                           std::size_t maxCascades);

}  // namespace coppice::detail::render
