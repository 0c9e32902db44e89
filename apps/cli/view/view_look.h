#pragma once

#include <utility>

#include "coppice/render/render_options.h"
#include "coppice/scene/scene.h"

#include "render/sky_choice.h"

namespace coppice::cli {

/// The render options of `coppice view`: what the user has chosen, and otherwise what suits the
/// files that are open.
class ViewLook {
 public:
  ViewLook(RenderOptions chosen, const SkyChoice& sky, bool hasExposure)
      : chosen_(std::move(chosen)), sky_(sky), hasExposure_(hasExposure) {}

  RenderOptions optionsFor(const Scene& scene) const;

  /// `effect` is one of the switches of `EffectOptions`.
  void toggle(std::optional<bool> EffectOptions::* effect, const Scene& scene);
  void toggleForcedShadows() { chosen_.forceShadows = !chosen_.forceShadows; }

 private:
  RenderOptions chosen_;
  SkyChoice sky_;
  bool hasExposure_;
};

}  // namespace coppice::cli
