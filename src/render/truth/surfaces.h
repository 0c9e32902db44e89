#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "coppice/render/mask.h"
#include "coppice/render/render_options.h"

#include "core/memory/array_pool.h"
#include "render/base/raw_vector.h"
#include "render/cpu/cpu_backend.h"
#include "render/truth/lens_masks.h"
#include "render/truth/owners.h"
#include "scene/frame/frame_builder.h"

namespace coppice::detail::render {

/// What each pixel of a picture shows. Unlike ids, it tells apart placements that share a fixed id.
struct Surfaces {
  View view;  ///< With its clip range fitted.
  Size size;
  std::vector<std::uint32_t> rows{};     ///< Those that meet the view.
  std::vector<std::uint32_t> objects{};  ///< Beside `rows`, for labels: an owner, or `none`.
  Array<std::uint32_t> numbers{};        ///< For each pixel: `n` for `rows[n − 1]`, or 0.
  Array<std::uint32_t> primitives{};     ///< This and `depth` are only made for motion.
  Array<float> depth{};
};

/// By object: runs in no order, which may touch.
using Silhouettes = std::vector<std::vector<PixelRun>>;

/// Has the rasteriser draw `Surfaces`, of the scene as the builder last saw it.
class SurfaceFinder {
 public:
  explicit SurfaceFinder(FrameBuilder& builder) : builder_(builder) {}

  /// For labels, it also finds the objects in view, and their silhouettes.
  Surfaces find(const View& view, const RenderOptions& options, cpu::RasterBackend& rasterizer,
                Owners& objects, Silhouettes& silhouettes);

  /// The silhouettes of some objects in the margins around the last picture, whose lens was
  /// rectilinear. They are in that picture's pixels.
  Silhouettes findBeyondEdges(const RenderOptions& options, cpu::RasterBackend& rasterizer,
                              const Owners& objects, std::span<const std::uint32_t> chosen);

 private:
  /// Fills the job's pictures and silhouettes from those of the lens's sources.
  void drawThroughLens(const cpu::TruthJob& whole, const RenderOptions& options,
                       cpu::RasterBackend& rasterizer);

  FrameBuilder& builder_;
  const Frame* frame_ = nullptr;
  ArrayPool<std::uint32_t> numbers_;
  ArrayPool<std::uint32_t> primitives_;
  ArrayPool<float> depths_;

  std::shared_ptr<const LensMap> map_;  // Of the last curved lens, as is `masks_`.
  std::optional<LensMasks> masks_;
  RawVector<std::uint32_t> sourceNumbers_;
  RawVector<std::uint32_t> sourcePrimitives_;
  RawVector<float> sourceDepths_;
};

}  // namespace coppice::detail::render
