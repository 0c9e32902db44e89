#pragma once

#include <span>
#include <vector>

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/culler.h"

#include "render/base/object_cache.h"
#include "render/gl/api/state.h"
#include "render/view/shading_material.h"

namespace coppice::detail::render::gl {

/// A material may have more maps than a shader has samplers. Those that are left over are scaled to
/// the size of the largest, and become the layers of one array texture.
class MapStacks {
 public:
  MapStacks(const Capabilities& capabilities, FrameStats& stats)
      : capabilities_(&capabilities), stats_(&stats) {}

  /// Binds the array of these maps. Returns `cpStackSamplers` for `maps.glsl`.
  std::span<const Vec4f> bind(const ShadingMaterial& material, MapBits slots);

  void freeOrphans() { stacks_.freeOrphans(); }
  std::size_t size() const { return stacks_.size(); }

 private:
  struct Layer {
    ImageData image;
    TextureEncoding encoding;

    bool operator==(const Layer&) const = default;
  };

  struct Stack {
    TextureObject texture;
    std::vector<Layer> layers;
  };

  void upload(std::span<const Layer> layers);

  const Capabilities* capabilities_;
  FrameStats* stats_;
  ObjectCache<Stack> stacks_;
  std::vector<Vec4f> samplers_;
};

}  // namespace coppice::detail::render::gl
