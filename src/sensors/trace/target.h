#pragma once

#include <optional>

#include "coppice/sensors/rays.h"

#include "scene/pick/coverage.h"
#include "sensors/trace/ray_kernels.h"
#include "sensors/trees/mesh_trees.h"

namespace coppice::detail {

/// What all the rays of one cast share.
struct CastSetting {
  const PlacementTable& table;
  const MeshTrees& trees;
  RayOptions options;
};

/// One placement, made ready for rays.
class Target {
 public:
  Target(const CastSetting& setting, std::uint32_t row);

  std::uint32_t row() const { return row_; }
  /// Whether rays must wait until its tree is up to date.
  bool lacksTree() const { return method_ == Method::Embree && tree_ == nullptr; }

  /// Offers the packet each of these rays' nearest hit. `aimed` is room to work in.
  void intersect(RayPacket& packet, Lanes rays, TreeRays& aimed) const;

 private:
  enum class Method {
    Skip,
    Embree,
    Pick,  ///< Ray by ray in doubles: for labels, and for meshes too large for floats.
  };

  /// A triangle's plane, in the world's axes and relative to the tree's position.
  struct Plane {
    std::uint32_t triangle = none;
    Vec3 normal{0};  ///< Of the front. Zero if the triangle has no area.
    double offset = 0;
  };
  struct FilterContext;

  bool takeMaterial(const Style& style);
  void takeTree(const TreeSource& source, const Mat4& worldFromLocal);

  void intersectByPick(RayPacket& packet, Lanes rays) const;
  void intersectByEmbree(RayPacket& packet, Lanes rays, TreeRays& aimed) const;
  static void filter(const RTCFilterFunctionNArguments* arguments);
  Plane planeOf(std::uint32_t triangle) const;
  double exactDistance(const RayPacket& packet, std::uint32_t lane, const Plane& plane,
                       double rough) const;

  const CastSetting* setting_;
  const DrawItem* item_;
  std::uint32_t row_;
  Method method_ = Method::Skip;
  const MeshTree* tree_ = nullptr;
  TreePlace place_{};
  float winding_ = 1;  // −1 if a pose has turned the faces inside out.
  bool frontOnly_ = false;
  std::optional<Coverage> cutOut_;
};

}  // namespace coppice::detail
