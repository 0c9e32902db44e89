#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "coppice/scene/culler.h"
#include "coppice/scene/texture.h"

#include "render/base/mask_cache.h"
#include "render/gl/api/state.h"
#include "render/texture/image_prep.h"

namespace coppice::detail::render::gl {

/// Fills the bound 2D texture's first level, and returns the bytes uploaded.
std::size_t uploadImage(const ImageData& image, TextureEncoding encoding, int maxSize);

/// Images and samplers on the device.
class TextureCache {
 public:
  TextureCache(const Capabilities& capabilities, FrameStats& stats)
      : capabilities_(&capabilities), stats_(&stats) {}

  /// An image that is null or has no pixels is bound as white. `maskLevel` is as in
  /// `ShadingMaterial`.
  void bind(int textureUnit, const Image* image, TextureEncoding encoding, const Sampler& sampler,
            int maskLevel = 0);

  void freeOrphans();
  std::size_t size() const { return images_[0].size() + images_[1].size() + masks_.size(); }

 private:
  struct Copy {
    TextureObject texture;
    bool mipmapped = false;
  };

  void bindMask(int textureUnit, const Image& image, int level);
  void bindWhite(int textureUnit);
  GLuint samplerObject(const Sampler& sampler);

  const Capabilities* capabilities_;
  FrameStats* stats_;
  std::array<ObjectCache<Copy>, 2> images_;  // For each encoding.
  MaskCache<Copy> masks_;
  std::vector<std::pair<Sampler, SamplerObject>> samplers_;
  std::optional<TextureObject> white_;
};

}  // namespace coppice::detail::render::gl
