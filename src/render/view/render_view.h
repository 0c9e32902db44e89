#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coppice/render/picture.h"

#include "render/view/lighting_block.h"
#include "render/view/shading_material.h"
#include "render/view/used_pixels.h"
#include "render/view/view_lights.h"
#include "render/view/viewpoint.h"
#include "scene/frame/frame.h"

namespace coppice::detail::render {

/// One view of a scene: all that a back end needs to draw it, and where the result goes.
struct RenderView {
  Frame frame;
  Viewpoint camera;
  std::vector<Batch> batches;  ///< Of `frame.world`, in the order of drawing.
  EffectsData effects;         ///< The scene's, as the options override them.
  LightingBlock lighting;
  ViewLights lights;
  LightFeatures lightFeatures;
  std::size_t unshadowedLights = 0;  ///< Those for which the shadow maps ran out.
  bool reflects = false;             ///< It has surfaces that read the panorama's reflections.

  /// For this view alone. Those of the outputs that are wanted in memory are not empty.
  PixelBuffers pixels;
  const UsedPixels* used = nullptr;  ///< If set, a back end may leave the others unwritten.

  // The back end fills these in.
  std::vector<std::uint32_t> ids;  ///< Those in `pixels.ids`, in any order and perhaps repeated.
  FrameStats stats;                ///< It adds to the counts of draws, triangles and bytes.
};

/// The part of a stack that holds one of `count` pictures.
template <class Sample>
std::span<Sample> partOf(std::span<Sample> stack, std::size_t index, std::size_t count) {
  return stack.subspan(stack.size() / count * index, stack.size() / count);
}
inline PixelBuffers partOf(const PixelBuffers& stack, std::size_t index, std::size_t count) {
  return {partOf(stack.color, index, count), partOf(stack.depth, index, count),
          partOf(stack.normals, index, count), partOf(stack.ids, index, count)};
}

}  // namespace coppice::detail::render
