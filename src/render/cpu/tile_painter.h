#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/cpu/outlines.h"
#include "render/cpu/shading/shade.h"
#include "render/light/shadow_plan.h"
#include "render/view/render_view.h"

namespace coppice::detail::render::cpu {

/// A view, sorted into tiles.
struct BinnedView {
  const RenderView* view = nullptr;
  const RenderOptions* options = nullptr;
  Bins world;
  std::vector<Batch> hudBatches;
  Bins hud;
  std::vector<Outline> outlines;
  std::span<const SamplePoint> samples;  ///< Empty if there is no colour.
  Backdrop backdrop;
  const MipChain* panorama = nullptr;
  const Reflections* reflections = nullptr;
  const ShadowImages* shadows = nullptr;
  ScreenInputs screen;
  /// If not empty, it gets the triangle, segment or point at each pixel that has an id.
  std::span<std::uint32_t> primitives;
};

/// Draws one tile from start to end, into the view's buffers, and lists the ids that show in it.
void paintTile(const BinnedView& binned, int tile, std::vector<std::uint32_t>& ids);

/// Draws one tile of `Buffer::Scene`.
void paintSceneTile(const BinnedView& binned, int tile, std::span<const SamplePoint> samples,
                    MipChain& scene);

/// Draws one tile of a shadow map.
void paintShadowTile(const Bins& casters, int number, ShadowImages& images, const ShadowMap& map);

}  // namespace coppice::detail::render::cpu
