#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>

#include "coppice/scene/material.h"

#include "io/loading/image_queue.h"
#include "io/robot/robot_file.h"

namespace coppice::detail::sdf {

class Materials {
 public:
  explicit Materials(ImageQueue& images) : images_(&images) {}

  /// Null if the visual has none. Visuals that say the same share one.
  std::shared_ptr<Material> of(RobotElement visual);
  /// Null, after a warning, if the file is missing.
  std::shared_ptr<Texture> texture(RobotElement uri);

 private:
  std::shared_ptr<Material> read(RobotElement material, float opacity);
  void addMaps(RobotElement workflow, PbrMaterial& material);

  ImageQueue* images_;
  std::map<std::tuple<const RobotFile*, std::string, float>, std::shared_ptr<Material>> made_;
  std::map<pugi::xml_node, std::shared_ptr<Material>> ofVisuals_;
};

}  // namespace coppice::detail::sdf
