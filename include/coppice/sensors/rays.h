#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <ranges>
#include <span>

#include "coppice/core/array.h"
#include "coppice/scene/path.h"
#include "coppice/scene/scene.h"

namespace coppice {

/// A view of the caller's origins or directions, in either precision: one for each ray, or a single
/// one that all rays share.
class RayVectors {
 public:
  RayVectors(const Vec3& shared) : shared_(shared) {}
  RayVectors(double x, double y, double z) : shared_(x, y, z) {}
  template <std::convertible_to<std::span<const Vec3>> Range>
  RayVectors(const Range& each) : doubles_(each), size_(doubles_.size()) {}
  template <std::convertible_to<std::span<const Vec3f>> Range>
  RayVectors(const Range& each) : floats_(each), size_(floats_.size()) {}

  std::size_t size() const { return size_; }
  /// Any index gives a single one.
  Vec3 operator[](std::size_t index) const {
    if (size_ == 1) index = 0;
    return !doubles_.empty() ? doubles_[index] : !floats_.empty() ? Vec3(floats_[index]) : shared_;
  }

  /// Both are empty if it was made from one vector.
  std::span<const Vec3> doubles() const { return doubles_; }
  std::span<const Vec3f> floats() const { return floats_; }

 private:
  std::span<const Vec3> doubles_;
  std::span<const Vec3f> floats_;
  std::size_t size_ = 1;
  Vec3 shared_{0};
};

struct RayOptions {
  Layers layers = allLayers;
  /// Rays pass through what is nearer. Use a little for rays that start on a surface.
  double minDistance = 0;
  double maxDistance = std::numeric_limits<double>::infinity();
  /// Also hits what is cut out or wholly transparent.
  bool ignoreAlpha = false;
  /// Fills `RayHits::paths`, which takes time if very many placements are hit.
  bool paths = true;
};

/// Each array has an element for each ray.
struct RayHits {
  /// From the origin, whatever the direction's length. Infinite for a miss.
  Array<double> distance{};
  Array<Vec3> points{};             ///< In the world. NaN for a miss.
  Array<Vec3f> normals{};           ///< Of the face's front, in the world. Zero for a miss.
  Array<std::uint32_t> ids{};       ///< As in a picture. 0 for a miss.
  Array<std::int32_t> triangles{};  ///< In the shape's mesh. −1 for a miss.
  /// For each id in `ids` but 0: its placement, or the node that has it as its fixed id.
  std::map<std::uint32_t, Path> paths{};
};

/// The nearest hit along each ray, by the rules of `pick`. The scene keeps a tree for each mesh
/// that rays have come near, so later calls cost only their rays and what has changed. Throws if
/// the counts differ, or if a ray is not finite or has a zero direction. But a direction that is
/// all NaN, as `raysThrough` gives for a pixel with no ray, is a miss.
RayHits castRays(const Scene& scene, const RayVectors& origins, const RayVectors& directions,
                 const RayOptions& options = {});

}  // namespace coppice
