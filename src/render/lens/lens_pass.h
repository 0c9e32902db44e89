#pragma once

#include <functional>
#include <span>
#include <vector>

#include "coppice/scene/lens_projection.h"

#include "render/base/raw_vector.h"
#include "render/lens/lens_map.h"
#include "render/view/render_view.h"
#include "scene/frame/frame_builder.h"

namespace coppice::detail::render {

inline bool hasCurvedLens(const RenderView& view) { return isCurved(view.frame.view.lens); }

/// `whole` is the frame of the curved view. Its clip range may add spheres to the source's planes.
Viewpoint viewpointOfSource(const View& source, const Frame& whole, Size size, double pixelRatio);

/// Draws views through curved lenses with any back end: it has their sources drawn, resamples
/// those, and lays the HUD over them.
class LensPass {
 public:
  /// Lights rectilinear views, and draws them into their `pixels`.
  using DrawViews = std::function<void(std::span<RenderView>, const RenderOptions&)>;

  /// `builder` makes the frames of the views that are drawn.
  LensPass(FrameBuilder& builder, DrawViews draw) : builder_(builder), draw_(std::move(draw)) {}

  /// The views may have any mix of lenses.
  void draw(std::span<RenderView> views, const RenderOptions& options);

  /// For a window's view, which has no `pixels`. The colours last until the next call.
  std::span<const std::uint8_t> drawColor(RenderView& view, const RenderOptions& options);

  /// What the pictures since the last `clearWarnings` lack.
  const std::vector<Warning>& warnings() const { return warnings_; }
  void clearWarnings() { warnings_.clear(); }

 private:
  // These are for views with one lens.
  void drawColors(std::span<RenderView> views, const LensMap& map, const RenderOptions& options);
  void drawData(std::span<RenderView> views, const LensMap& map, const RenderOptions& options);
  /// `sources` has the same number for each of `views`. Gives the pixels that they were drawn to.
  PixelBuffers drawSources(std::span<RenderView> views, std::span<const View> sources,
                           std::span<const UsedPixels> use, const RenderOptions& options);

  void setUpSource(RenderView& source, const RenderView& whole, const View& view,
                   const RenderOptions& options, bool culls);
  void drawHud(RenderView& view, RenderOptions options);
  void warnOfEmptyCorners(const Lens& lens, const LensMap& map);

  FrameBuilder& builder_;
  DrawViews draw_;
  bool mayCull_ = false;  // The builder's levels of detail are those of every view.
  std::vector<RenderView> sources_;
  RawVector<std::uint8_t> colors_;
  RawVector<float> depths_;
  RawVector<float> normals_;
  RawVector<std::uint32_t> ids_;
  RawVector<std::uint8_t> shown_;
  std::vector<Warning> warnings_;
};

}  // namespace coppice::detail::render
