#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "coppice/geometry/material_properties.h"
#include "coppice/scene/material.h"

#include "io/gltf/data/document.h"

/// Converts `KHR_materials_pbrSpecularGlossiness` to the metallic-roughness model.
namespace coppice::detail::gltf {

/// A material's extension, or a missing value if it has none that counts.
Json specularGlossinessOf(const Json& material);

/// Replaces the factors that the extension decides. The roughness is that without a texture.
void convertSpecularGlossiness(const Json& extension, PbrFactors& factors);

/// The `textureInfo` that fills a slot, in a material of either model.
Json textureInfoOf(const Json& material, const TextureProperty& texture);

/// Makes maps of roughness from those of glossiness, which has to wait for the images' pixels.
class RoughnessMaps {
 public:
  /// For a converted material that has its other textures.
  void request(const std::shared_ptr<PbrMaterial>& material, const Json& extension);
  /// Call it once the images are decoded.
  void makeAll(const Document& document);

 private:
  struct Request {
    std::shared_ptr<PbrMaterial> material;
    Json extension;
  };

  std::vector<Request> requests_;
  /// By the image of glossiness and its factor.
  std::map<std::pair<const Image*, float>, std::shared_ptr<Image>> images_;
};

}  // namespace coppice::detail::gltf
