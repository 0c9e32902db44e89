#pragma once

#include <map>
#include <memory>

#include "coppice/geometry/mesh_data.h"
#include "coppice/scene/texture.h"

#include "io/loading/image_queue.h"
#include "io/mjcf/description.h"

namespace coppice::detail::mjcf {

/// How an image lies on a shape.
enum class Mapping {
  Flat,
  SameOnEachSide,  ///< Projected from the shape's centre onto each side of a cube.
  SixSides,        ///< The same, from an image with +X, −X, +Y, −Y, +Z and −Z one below another.
};

struct TextureAsset {
  std::shared_ptr<Image> image{};  ///< Null if its file is missing.
  Mapping mapping = Mapping::Flat;
  Vec2f flip{1};
};

/// With `queue`, a plain file is decoded later. Without, the image has its pixels at once.
TextureAsset readTexture(const Description& model, RobotElement element, ImageQueue* queue);

/// The mesh with texture coordinates on a cube, cut where the cube's sides meet. The rays from the
/// origin go through its vertices times `stretch`. With `SixSides`, each is `sideWidth` pixels
/// wide.
MeshData withCubeMapping(const MeshData& mesh, const Vec3& stretch, Mapping mapping, int sideWidth);

}  // namespace coppice::detail::mjcf
