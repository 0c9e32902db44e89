#pragma once

#include <span>
#include <vector>

#include "render/gl/cache/deformer_cache.h"
#include "render/gl/cache/geometry_cache.h"
#include "render/gl/cache/map_stack.h"
#include "render/gl/cache/placement_texture.h"
#include "render/gl/cache/pose_buffer.h"
#include "render/gl/cache/texture_cache.h"
#include "render/gl/draw/call_list.h"
#include "render/gl/draw/scene_programs.h"
#include "render/view/viewpoint.h"

namespace coppice::detail::render::gl {

/// Issues the draws of every pass, and uploads what they need as they need it. The target, the
/// depth test and the blending are the caller's.
class Painter {
 public:
  Painter(const Capabilities& capabilities, FrameStats& stats);

  /// Before each job.
  void freeOrphans();

  /// Brings the placements up to date. It may change the target and the raster state.
  void updatePlacements(const Frame& frame) { placements_.update(frame); }

  /// For the batches of this list, until the next call.
  void setView(const Viewpoint& viewpoint, const DrawList& list);

  /// Works out the calls for these batches, which must last as long as `issue` is called.
  void prepare(std::span<const Batch> batches, const Pass& pass);
  void issue(Slice slice = {});

  void paint(std::span<const Batch> batches, const Pass& pass) {
    prepare(batches, pass);
    issue();
  }

  std::size_t cachedObjects() const;

 private:
  void uploadInstances();
  SceneProgram& useProgram(const Call& call, Slice slice);
  void bindMaps(const Call& call, SceneProgram& program);
  void bindDeformer(const Mesh& mesh, SceneProgram& program);
  void bindDrawable(const Draw& draw, const Draw* previous, SceneProgram& program);
  void bindGeometryState(const Call& call, const Call* previous) const;

  const Capabilities* capabilities_;
  FrameStats* stats_;
  PlacementTexture placements_;
  PoseBuffer poses_;
  DeformerCache deformers_;
  GlyphAtlases atlases_;
  GeometryCache geometry_;
  TextureCache textures_;
  MapStacks stacks_;
  ScenePrograms programs_;
  BufferObject view_;

  const DrawList* list_ = nullptr;
  BufferObject rows_;  // The list's, once a call has needed them.
  bool hasRows_ = false;
  bool hasClipSpheres_ = false;

  Pass pass_;
  std::vector<const VertexBuffers*> buffers_;
  CallList calls_;
  BufferObject mergedInstances_;
  BufferTexture<Vec4f, GL_RGBA32F> factors_;
};

}  // namespace coppice::detail::render::gl
