#pragma once

#include <optional>

#include "coppice/sensors/rays.h"

#include "scene/pick/coverage.h"
#include "sensors/trace/ray_kernels.h"
#include "sensors/trace/tree_walk.h"
#include "sensors/trees/mesh_trees.h"

namespace coppice::detail {

/// What all the rays of one cast share.
struct CastSetting {
  const PlacementTable& table;
  const MeshTrees& trees;
  RayOptions options;
};

/// One placement, made ready for rays.
class Target final : public HitJudge {
 public:
  Target(const CastSetting& setting, std::uint32_t row);

  std::uint32_t row() const { return row_; }
  /// Whether rays must wait until its tree is up to date.
  bool lacksTree() const { return method_ == Method::Tree && placed_.tree == nullptr; }

  /// Offers the packet each of these rays' nearest hit. `local` is room to work in.
  void intersect(RayPacket& packet, Lanes rays, TreeRays& local) const;

  bool accepts(const RayPacket& packet, std::uint32_t ray, std::uint32_t slot, double rough,
               const Vec2& weights) const override;

 private:
  enum class Method {
    Skip,
    Tree,
    Pick,  ///< Ray by ray in doubles: for labels, and for meshes too large for floats.
  };

  bool takeMaterial(const Style& style);
  void takeTree(const TreeSource& source, const Mat4& worldFromLocal);

  void intersectByPick(RayPacket& packet, Lanes rays) const;
  void intersectByTree(RayPacket& packet, Lanes rays, TreeRays& local) const;
  HitPlane planeAt(std::uint32_t slot) const;
  double exactDistance(const RayPacket& packet, std::uint32_t ray, const HitPlane& plane,
                       double rough) const;
  double tolerance() const { return 1000 * placed_.slack; }

  const CastSetting* setting_;
  const DrawItem* item_;
  std::uint32_t row_;
  Method method_ = Method::Skip;
  PlacedTree placed_;
  float winding_ = 1;  // −1 if a pose has turned the faces inside out.
  std::optional<Coverage> cutOut_;
};

}  // namespace coppice::detail
