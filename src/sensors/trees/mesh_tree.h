#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "coppice/geometry/mesh_data.h"

#include "sensors/trees/embree.h"

namespace coppice::detail {

/// Embree's tree over one mesh's triangles. Its vertices are relative to an origin of its own, so
/// that rays near them fit floats.
class MeshTree {
 public:
  enum class Change {
    Any,          ///< The tree is built again, more quickly than the first time.
    Deformation,  ///< Neighbours stay together, so it is refitted.
  };

  /// Only within `runEmbreeBuilds`.
  void assign(std::span<const Vec3> positions, const Array<Triangle>& triangles, Change change);

  RTCScene scene() const { return scene_.get(); }
  const Vec3& origin() const { return origin_; }
  /// Of the triangles, relative to `origin`.
  const Box& bounds() const { return bounds_; }

  std::array<Vec3, 3> corners(std::uint32_t triangle) const {
    const auto [a, b, c] = triangles_[triangle];
    return {Vec3(vertices_[a]), Vec3(vertices_[b]), Vec3(vertices_[c])};
  }

 private:
  struct Release {
    void operator()(RTCScene scene) const { rtcReleaseScene(scene); }
  };

  void setVertices(std::span<const Vec3> positions);
  void makeScene(RTCBuildQuality quality);

  std::vector<Vec3f> vertices_;  // With a spare one, since Embree reads 16 bytes of each.
  Array<Triangle> triangles_;
  Vec3 origin_{0};
  Box bounds_;
  int refits_ = 0;
  std::unique_ptr<RTCSceneTy, Release> scene_;
};

}  // namespace coppice::detail
