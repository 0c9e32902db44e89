#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>

#include "io/collada/library.h"
#include "io/collada/primitives.h"
#include "io/imported/imported_material.h"
#include "io/loading/image_queue.h"

namespace coppice::detail::collada {

/// The file's materials, with their effects and images.
class Effects {
 public:
  Effects(const Library& library, ImageQueue& images) : library_(&library), images_(&images) {}

  /// The material that an `<instance_geometry>` or `<instance_controller>` gives a primitive, or
  /// null.
  std::shared_ptr<Material> bound(pugi::xml_node instance, const Primitive& primitive);

 private:
  /// The symbols of the texture coordinates that are bound to the second set.
  using SecondSet = std::set<std::string_view>;

  imported::ImportedMaterial readEffect(pugi::xml_node effect, const SecondSet& secondSet);
  std::shared_ptr<Texture> makeTexture(pugi::xml_node use, pugi::xml_node effect);
  std::shared_ptr<Image> imageOf(pugi::xml_node image);

  const Library* library_;
  ImageQueue* images_;
  std::map<pugi::xml_node, std::shared_ptr<Image>> loadedImages_;
  std::map<std::pair<pugi::xml_node, SecondSet>, std::shared_ptr<Material>> made_;
};

}  // namespace coppice::detail::collada
