#pragma once

#include <span>
#include <vector>

#include "render/light/light_list.h"
#include "render/light/shadow_fit.h"
#include "render/view/render_view.h"
#include "scene/frame/frame_builder.h"

namespace coppice::detail::render {

/// Those of a list that can cast a shadow: the shapes, but for overlays.
std::vector<Batch> casterBatchesOf(const DrawList& list);

/// The depth of the shapes as one light sees them. Casters nearer than its near plane count too.
struct ShadowMap {
  int light = 0;  ///< Its `LightList::Entry::source`.
  Viewpoint viewpoint;
  Mat4 casterVolume{1};  ///< As in `ShadowView`.
  double splitDepth = 0;
  bool isCubeFace = false;
  int layer = 0;
  glm::ivec2 corner{0};  ///< In the layer, in texels from its bottom left.
  DrawList casters;
  std::vector<Batch> batches;  ///< Those of `casters` that cast.
};

/// The maps of one or more views, from the largest to the smallest. Each light's lie side by side.
/// They are packed, in order, into square layers that are as large as the first.
using ShadowPlan = std::vector<ShadowMap>;

/// These two are for a plan that is not empty.
inline int layerSizeOf(const ShadowPlan& plan) { return plan.front().viewpoint.size.width; }
inline int layerCountOf(const ShadowPlan& plan) { return plan.back().layer + 1; }

struct FittedShadows {
  ShadowPlan plan;          ///< Without its casters.
  std::size_t leftOut = 0;  ///< Lights for which the maps ran out.
};

/// About one texel for each pixel, so that the filter's width gives a soft edge.
int shadowMapSize(Size picture);

/// Maps that suit one view best.
FittedShadows fitShadows(const RenderView& view, const LightList& lights,
                         const Receivers& receivers);

/// What several views have between them.
struct SharedFit {
  std::span<const Viewpoint> cameras;
  Receivers receivers;  ///< Relative to the first view's eye, with the least and greatest depths.
  int mapSize = 0;
  std::size_t maxCascades = 1;
};

FittedShadows fitSharedShadows(const RenderView& view, const LightList& lights,
                               const SharedFit& fit);

/// Whether a view's shadows would be as sharp in `shared` as in its `own` maps, or as its pixels
/// can show.
bool isAsSharp(const ShadowPlan& shared, const ShadowPlan& own, const RenderView& view,
               const Receivers& receivers);

/// Culls for each map, on the layers and levels of the builder's last frame.
void findCasters(ShadowPlan& plan, FrameBuilder& builder);

/// The same for one view's own maps. It leaves out what cannot shade anything in view.
void findCasters(ShadowPlan& plan, FrameBuilder& builder, const RenderView& view,
                 const Receivers& receivers);

/// Ends a plan, and gives the builder its memory for the next.
void recycle(ShadowPlan plan, FrameBuilder& builder);

/// How a view with this eye finds a point in a map.
ShadowRecord shadowRecordOf(const ShadowMap& map, int layerSize, const Vec3& eye);

}  // namespace coppice::detail::render
