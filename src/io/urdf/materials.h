#pragma once

#include <map>
#include <memory>
#include <string>

#include "coppice/scene/material.h"

#include "io/loading/image_queue.h"
#include "io/ros/packages.h"
#include "io/xml/xml_file.h"

namespace coppice::detail::urdf {

class VisualMaterials {
 public:
  VisualMaterials(const XmlFile& xml, Packages& packages, ImageQueue& images);

  /// Null if the visual has none. Visuals that say the same share one.
  std::shared_ptr<Material> of(pugi::xml_node visual);

 private:
  std::shared_ptr<Material> read(pugi::xml_node definition);
  std::shared_ptr<Texture> readTexture(pugi::xml_node texture);

  const XmlFile* xml_;
  Packages* packages_;
  ImageQueue* images_;
  std::map<std::string, pugi::xml_node> global_;
  std::map<std::string, pugi::xml_node> withinLinks_;
  std::map<std::string, std::shared_ptr<Material>> made_;  // By what their definitions say.
};

}  // namespace coppice::detail::urdf
