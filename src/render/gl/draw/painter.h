#pragma once

#include <span>

#include "render/gl/cache/deformer_cache.h"
#include "render/gl/cache/geometry_cache.h"
#include "render/gl/cache/placement_buffer.h"
#include "render/gl/cache/pose_buffer.h"
#include "render/gl/cache/texture_cache.h"
#include "render/gl/draw/scene_programs.h"
#include "render/viewpoint.h"

namespace coppice::detail::render::gl {

/// Issues the draws of every pass, and uploads what they need as they need it. The target, the
/// depth test and the blending are the caller's.
class Painter {
 public:
  Painter(const Capabilities& capabilities, FrameStats& stats);

  /// Frees what has lost its owner, and brings the placements up to date.
  void beginFrame(const Frame& frame);

  /// For the batches of this list, until the next call.
  void aim(const Viewpoint& viewpoint, const DrawList& list);

  /// One instanced call for each batch.
  void paint(std::span<const Batch> batches, const Pass& pass);

  std::size_t cachedObjects() const;

 private:
  void bindSurface(const Surface& surface, const Variant& variant, const Program& program);
  void bindDrawable(const Draw& draw, const Program& program);

  const Capabilities* capabilities_;
  FrameStats* stats_;
  PlacementBuffer placements_;
  PoseBuffer poses_;
  DeformerCache deformers_;
  GlyphAtlases atlases_;
  GeometryCache geometry_;
  TextureCache textures_;
  ScenePrograms programs_;
  BufferObject rows_;
  BufferObject view_;
};

}  // namespace coppice::detail::render::gl
