#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <utility>

#include "io/fbx/objects/roughness_maps.h"
#include "io/fbx/objects/textures.h"

namespace coppice::detail::fbx {

/// The file's materials.
class Materials {
 public:
  explicit Materials(const Document& document)
      : document_(&document), textures_(document, images_) {}

  /// For a mesh whose second set of UVs has that name.
  std::shared_ptr<Material> at(const Element& material, std::string_view secondUvSet);

  /// Call it last.
  void decodeImages();

 private:
  const Document* document_;
  ImageQueue images_;
  Textures textures_;
  RoughnessMaps roughnessMaps_;
  std::map<std::pair<const Element*, std::string_view>, std::shared_ptr<Material>> made_;
};

}  // namespace coppice::detail::fbx
