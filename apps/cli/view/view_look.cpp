#include "view/view_look.h"

#include "coppice/scene/light.h"
#include "coppice/scene/search.h"
#include "coppice/viewport/viewport.h"

namespace coppice::cli {

RenderOptions ViewLook::optionsFor(const Scene& scene) const {
  RenderOptions options = chosen_;
  options.environment.sky = sky_.sky(scene);
  const EffectOptions usual = inspectionEffects(scene);
  if (!options.effects.ambientOcclusion) options.effects.ambientOcclusion = usual.ambientOcclusion;
  if (!options.effects.ground) options.effects.ground = !options.environment.sky && *usual.ground;
  if (!hasExposure_) options.autoExposure = find<Light>(scene.root()) != nullptr;
  return options;
}

void ViewLook::toggle(std::optional<bool> EffectOptions::* effect, const Scene& scene) {
  chosen_.effects.*effect = !(optionsFor(scene).effects.*effect).value_or(false);
}

}  // namespace coppice::cli
