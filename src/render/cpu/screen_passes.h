#pragma once

#include "render/cpu/tile_painter.h"

/// The passes of `screen/screen_plan.h`, on the rasteriser.
namespace coppice::detail::render::cpu {

/// Fills `Buffer::Ground`, from the ground's casters as its two viewpoints see them.
void drawGround(const Bins& below, const Bins& above, const ScreenPlan& plan, ScreenImages& images);

/// Draws what a view's picture reads, and points `binned.screen` to it.
void drawScreenPasses(BinnedView& binned, const ScreenPlan& plan, ScreenImages& images);

}  // namespace coppice::detail::render::cpu
