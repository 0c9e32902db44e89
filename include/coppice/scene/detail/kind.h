#pragma once

#include <cstdint>

namespace coppice::detail {

/// What an object does in a frame, so that hot loops need no virtual calls. A type that does
/// nothing new there keeps its base's kind, as `Joint` keeps `Transform`.
enum class Kind : std::uint8_t {
  // Groups.
  Group,
  Transform,
  AffineTransform,
  Instances,
  SwitchGroup,
  Lod,
  BoundsGroup,
  HighlightGroup,
  TransparentGroup,
  Overlay,
  ViewportOverlay,
  // Drawables.
  Shape,
  LineSet,
  PointSet,
  Text,
  Sprite,
  // Other leaves.
  CustomNode,
  Light,
  Camera,
  Fog,
  Sky,
  Effects,
  // Resources.
  Mesh,
  Material,
  Texture,
  Image,
  Skin,
  Switch,
};

}  // namespace coppice::detail
