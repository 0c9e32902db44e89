#pragma once

#include "coppice/render/render_options.h"
#include "coppice/scene/scene.h"

namespace coppice::test {

/// Fills a scene with every type of node and of built-in material, all near the origin, and gives
/// options that look at them. The seed also chooses the lights, the lens, the samples and the size.
RenderOptions fillAtRandom(Scene& scene, unsigned seed);

}  // namespace coppice::test
