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
  Vec2 repeat{1};
  bool repeatsPerLength = false;
};

class Materials {
 public:
  explicit Materials(ImageQueue& images) : images_(&images) {}

  /// `fallback` names the material of a geom that has none.
  Appearance appearanceOf(const Description& model, const Attributes& geom,
                          std::string_view fallback);
  /// Its textures are repeated so often across the shape's coordinates, about their middle.
  std::shared_ptr<Material> material(const Description& model, const Appearance& appearance,
                                     const Vec2& repeat);

 private:
  using Layers = std::map<TextureSlot, TextureAsset>;

  const Layers& layersOf(const Description& model, RobotElement material);

  ImageQueue* images_;
  std::map<std::pair<pugi::xml_node, bool>, TextureAsset> textures_;
  std::map<pugi::xml_node, Layers> layers_;
  std::map<std::tuple<pugi::xml_node, std::array<double, 4>, double, double>,
           std::shared_ptr<Material>>
      made_;
};

}  // namespace coppice::detail::mjcf
