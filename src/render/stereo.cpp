#include "coppice/render/stereo.h"

#include <algorithm>

#include "coppice/render/flow.h"
#include "coppice/scene/lens_projection.h"

#include "scene/graph/checks.h"

namespace coppice {

StereoPair renderStereo(Renderer& renderer, Scene& scene, double baseline,
                        const RenderOptions& options) {
  detail::requirePositive(baseline, "a stereo pair's baseline");
  const Lens lens = options.view ? options.view->lens : Lens();
  if (lens.projection != Projection::Perspective || isCurved(lens)) {
    throw UsageError(
        "disparity needs a rectified pair, of pinholes with no distortion: for other lenses, take "
        "the optical flow between their pictures");
  }
  RenderOptions each = options;
  each.outputs.motion = true;
  StereoPair pair{renderer.render(scene, each)};

  each.view = options.view.value_or(pair.left.view);
  each.view->worldFromCamera[3] += each.view->worldFromCamera[0] * baseline;
  each.exposure = pair.left.exposure;
  each.autoExposure = false;
  pair.right = renderer.render(scene, each);

  const Flow flow = opticalFlow(pair.left, pair.right);
  std::vector<float> disparity(flow.vectors.size());
  // The background's is 0 but for rounding.
  std::ranges::transform(flow.vectors, disparity.begin(),
                         [](const Vec2f& vector) { return vector.x < -1e-9F ? -vector.x : 0; });
  pair.disparity = ImageData(flow.size, 1, Array(std::move(disparity))).as(ImageKind::Data);
  pair.occluded = flow.occluded;
  if (!options.outputs.motion) pair.left.motion = pair.right.motion = nullptr;
  return pair;
}

}  // namespace coppice
