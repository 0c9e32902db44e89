#pragma once

#include "sensors/trace/ray_packet.h"
#include "sensors/trees/mesh_tree.h"

namespace coppice::detail {

/// Decides on the hits that floats cannot.
class HitJudge {
 public:
  /// `weights` are those of the triangle's second and third corners.
  virtual bool accepts(const RayPacket& packet, std::uint32_t ray, std::uint32_t slot, double rough,
                       const Vec2& weights) const = 0;

 protected:
  ~HitJudge() = default;
};

/// A mesh's tree, where it is in the world, and which of its hits count.
struct PlacedTree {
  const MeshTree* tree = nullptr;
  Mat3 treeFromWorld{1};
  Vec3 position{0};  ///< Of the tree's origin.
  Vec3 center{0};    ///< Of a sphere around it, from `position`.
  double radius = 0;
  double slack = 0;  ///< More than a distance in floats is wrong by, unless the ray grazes.
  double minDistance = 0;
  double judgedBelow = 0;  ///< Hits nearer than this go to the judge.
  float front = 0;  ///< 1 if only counter-clockwise faces count, −1 for clockwise, and 0 for both.
};

/// A packet's rays in a tree's space, in floats. Distances are still the world's.
struct alignas(64) TreeRays {
  RayPacket::Column<std::uint32_t> slot;  ///< Of the hit.
  RayPacket::Column<double> rough;        ///< The distance to the hit.

  // The rest is room for the walk to work in.
  RayPacket::Column<double> start;  // How far each origin has been moved along its ray.
  RayPacket::Columns<float> origin;
  RayPacket::Columns<float> direction;
  RayPacket::Columns<float> inverse;
  RayPacket::Columns<float> scaledOrigin;  // Times `inverse`.
  RayPacket::Column<float> reach;
  RayPacket::Column<float> judgedBelow;
};

/// Finds the nearest triangle of each of `rays`, and returns those that have one. Rays are moved up
/// to the tree in doubles first, so no distance costs any precision.
Lanes walkTree(const RayPacket& packet, Lanes rays, const PlacedTree& placed, const HitJudge& judge,
               TreeRays& found);

}  // namespace coppice::detail
