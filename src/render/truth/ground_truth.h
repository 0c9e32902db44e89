#pragma once

#include <span>

#include "coppice/render/picture.h"

#include "render/truth/label_pictures.h"
#include "render/truth/surfaces.h"

namespace coppice::detail::render {

/// Makes the outputs `labels` and `motion`, of the scene as the builder last saw it.
class GroundTruth {
 public:
  explicit GroundTruth(FrameBuilder& builder) : builder_(builder) {}

  static bool isWanted(const Outputs& outputs) { return outputs.labels || outputs.motion; }

  /// Appends those of each view to `pictures`.
  void add(std::span<const View> views, const RenderOptions& options,
           cpu::RasterBackend& rasterizer, Pictures& pictures);

 private:
  void addTruncatedParts(const Surfaces& surfaces, const RenderOptions& options,
                         cpu::RasterBackend& rasterizer, const Owners& objects,
                         std::span<const std::uint32_t> listed, Labels& labels);

  FrameBuilder& builder_;
  SurfaceFinder finder_{builder_};
  LabelPainter painter_;
};

}  // namespace coppice::detail::render
