#pragma once

#include <span>

#include "render/gl/light/environment_map.h"
#include "render/gl/light/shadow_maps.h"
#include "render/light/light_list.h"

namespace coppice::detail::render::gl {

/// Prepares and binds all that lit surfaces read: the lights, their shadows and the environment.
class Lighting {
 public:
  Lighting(Painter& painter, FrameBuilder& builder, EnvironmentMap& environment)
      : environment_(&environment), shadowMaps_(painter, builder) {}

  /// It does only what these batches need, and may change the target and the painter's aim.
  LightFeatures prepare(const Frame& frame, std::span<const Batch> batches, const Viewpoint& camera,
                        const RenderOptions& options);

 private:
  void castShadows(const Frame& frame, std::span<const Batch> batches, const Viewpoint& camera,
                   LightList& lights);

  EnvironmentMap* environment_;
  ShadowMaps shadowMaps_;
  LightingBlock block_;
  BufferObject buffer_;
};

}  // namespace coppice::detail::render::gl
