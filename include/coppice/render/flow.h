#pragma once

#include "coppice/render/picture.h"

namespace coppice {

/// Where each pixel of one picture has gone in another.
struct Flow {
  /// Two floats for each pixel of the first picture: what to add to its x and y. They are 0 where
  /// the second lens gives the point no place, as behind a pinhole camera.
  Array<Vec2f> vectors{};
  /// One byte for each: 1 if the second picture does not show that point, because it is hidden,
  /// outside the picture or gone.
  Array<std::uint8_t> occluded{};
  Size size{};
};

/// The exact flow between two pictures of one scene, made with `outputs.motion`. It follows the
/// camera, transforms, poses and edited vertices. The background is infinitely far away. Exchange
/// the pictures for the backward flow. It does not use the scene, and any thread may call it.
Flow opticalFlow(const Picture& first, const Picture& second);

}  // namespace coppice
