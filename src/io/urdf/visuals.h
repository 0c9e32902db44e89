#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "coppice/scene/group.h"

#include "io/robot/packages.h"
#include "io/urdf/materials.h"
#include "io/xml/xml_file.h"

namespace coppice::detail::urdf {

/// Makes the nodes of `<visual>` elements. Equal shapes, and meshes from one file, are shared.
class Visuals {
 public:
  Visuals(const XmlFile& xml, ImageQueue& images)
      : xml_(&xml), packages_(xml.source()), materials_(xml, packages_, images) {}

  /// Null if there is nothing to show.
  std::shared_ptr<Node> read(pugi::xml_node visual);

 private:
  std::shared_ptr<Node> primitive(pugi::xml_node element);
  std::shared_ptr<Node> mesh(pugi::xml_node element);
  std::shared_ptr<Node> loadMesh(pugi::xml_node element, const std::filesystem::path& file);
  std::shared_ptr<Node> withMaterial(const std::shared_ptr<Node>& bare,
                                     const std::shared_ptr<Material>& material);

  const XmlFile* xml_;
  Packages packages_;
  VisualMaterials materials_;
  std::map<std::pair<std::string, std::array<double, 3>>, std::shared_ptr<Node>> primitives_;
  std::map<std::string, std::shared_ptr<Node>> meshesByReference_;
  std::map<std::filesystem::path, std::shared_ptr<Node>> meshesByFile_;
  std::map<std::pair<const Node*, const Material*>, std::shared_ptr<Node>> withMaterial_;
};

}  // namespace coppice::detail::urdf
