#pragma once

#include <vector>

#include "coppice/render/render_options.h"

#include "render/view/view_lights.h"
#include "render/view/viewpoint.h"
#include "scene/frame/frame.h"

namespace coppice::detail::render {

/// A frame's lights, or the default ones, relative to the camera.
struct LightList {
  struct Entry {
    LightRecord record;
    bool castsShadows = false;
    int source = 0;  ///< Tells the lights apart, and is the same from any view.
  };

  std::vector<Entry> entries;  ///< Directional ones first, and those with a range last.
  Color ambient{0};
  float skyForPbr = 0;
  float skyForPhong = 0;
};

LightList lightsOf(const Frame& frame, const Environment& environment);

/// Drops the lights whose range ends outside the view.
void cullLights(LightList& lights, const Viewpoint& camera, const Lens& lens);

}  // namespace coppice::detail::render
