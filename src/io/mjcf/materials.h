#pragma once

#include <array>
#include <map>
#include <memory>
#include <tuple>

#include "coppice/scene/material.h"

#include "io/mjcf/textures.h"

namespace coppice::detail::mjcf {

/// What a geom's material asks of its shape.
struct Appearance {
  RobotElement material{};       ///< May be null.
  std::array<double, 4> rgba{};  ///< sRGB.
  bool isTextured = false;
  Mapping mapping = Mapping::Flat;
  int sideWidth = 1;  ///< See `withCubeMapping`.
  Vec2 repeat{1};
  bool repeatsPerLength = false;
};

class Materials {
 public:
  explicit Materials(ImageQueue& images) : images_(&images) {}

  /// `fallback` names the material of a geom that has none.
  Appearance appearanceOf(const Description& model, const Attributes& geom,
                          std::string_view fallback);
  /// `tiling` repeats and shifts its textures.
  std::shared_ptr<Material> material(const Description& model, const Appearance& appearance,
                                     const UvTransform& tiling);

 private:
  using Layers = std::map<TextureSlot, TextureAsset>;

  const Layers& layersOf(const Description& model, RobotElement material);

  ImageQueue* images_;
  std::map<std::pair<pugi::xml_node, bool>, TextureAsset> textures_;
  std::map<pugi::xml_node, Layers> layers_;
  std::map<std::tuple<pugi::xml_node, std::array<double, 4>, std::array<float, 4>>,
           std::shared_ptr<Material>>
      made_;
};

}  // namespace coppice::detail::mjcf
