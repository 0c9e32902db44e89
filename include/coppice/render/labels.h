#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "coppice/geometry/mesh_data.h"
#include "coppice/render/mask.h"
#include "coppice/scene/path.h"

namespace coppice {

/// One mesh of an object, as it was posed.
struct ObjectMesh {
  MeshData mesh{};
  Mat4 objectFromMesh{1};
};

/// What one picture says of an object: a placement of a node that has a class id.
struct ObjectLabel {
  Path path{};
  /// The path and the node's name as they read at the time. Later edits of the scene leave them.
  std::string pathText{};
  std::string name{};
  std::uint32_t classId = 0;
  std::uint32_t instance = 0;  ///< What it shows in `Labels::instances`.

  Mask visible{};
  Mask amodal{};  ///< What it would cover if it were alone. It holds `visible`, and is never empty.
  /// Of the amodal mask, continued for up to a picture's width and height beyond each edge. Through
  /// a distorted lens, it ends at the edge.
  std::size_t silhouetteArea = 0;
  PixelBox silhouetteBox{};

  /// These are rigid. The object's space is its node's, less any scale, shear or mirror.
  Mat4 worldFromObject{1};
  Mat4 cameraFromObject{1};          ///< For OpenCV's camera, which looks down +Z with +Y down.
  Box bounds{};                      ///< Tight, in the object's space.
  std::vector<ObjectMesh> meshes{};  ///< At the finest level of detail.

  /// The share of the amodal mask that nothing hides.
  double visibleFraction() const {
    return static_cast<double>(visible.area()) / static_cast<double>(amodal.area());
  }
  /// The share of the silhouette that lies outside the picture.
  double truncation() const {
    return 1 - static_cast<double>(amodal.area()) / static_cast<double>(silhouetteArea);
  }
};

/// A picture's ground truth. Each array has a number for each pixel, which is 0 for none.
struct Labels {
  Array<std::uint32_t> classes{};
  Array<std::uint32_t> instances{};    ///< `n` stands for `objects[n − 1]`.
  Array<std::uint32_t> links{};        ///< `n` stands for `linkPaths[n − 1]`.
  std::vector<ObjectLabel> objects{};  ///< Those in view, even if hidden, in the graph's order.
  std::vector<Path> linkPaths{};       ///< The robot links that show, in the graph's order.
};

}  // namespace coppice
