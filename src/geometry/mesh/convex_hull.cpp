// Barber, Dobkin and Huhdanpaa, "The Quickhull algorithm for convex hulls", 1996. The points are
// snapped to a grid of 2²⁰ steps, on which the side of a plane is exact in 64 bits.

#include "geometry/mesh/convex_hull.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "coppice/core/box.h"
#include "coppice/core/progress.h"

#include "core/math/finite.h"

namespace coppice::detail {
namespace {

using GridPoint = glm::vec<3, std::int64_t>;

GridPoint gridCross(const GridPoint& a, const GridPoint& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

class Quickhull {
 public:
  explicit Quickhull(std::vector<GridPoint> points) : points_(std::move(points)) {}

  std::vector<Triangle> run() {
    if (!startWithTetrahedron()) return {};
    for (std::size_t face = 0; face < faces_.size(); ++face) {
      if (!faces_[face].outside.empty()) grow(face);
    }
    std::vector<Triangle> triangles;
    for (const Face& face : faces_) {
      if (!face.isGone) triangles.push_back(face.corners);
    }
    return triangles;
  }

 private:
  struct Face {
    Triangle corners{};
    GridPoint normal{0};
    std::vector<std::uint32_t> outside{};
    bool isGone = false;
  };

  static std::uint64_t edgeKey(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{from} << 32 | to;
  }

  Face faceOf(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return {{a, b, c}, gridCross(points_[b] - points_[a], points_[c] - points_[a])};
  }

  std::int64_t heightAbove(const Face& face, std::uint32_t point) const {
    const GridPoint terms = face.normal * (points_[point] - points_[face.corners[0]]);
    return terms.x + terms.y + terms.z;
  }

  void addFace(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    for (const std::uint64_t edge : {edgeKey(a, b), edgeKey(b, c), edgeKey(c, a)})
      faceAt_[edge] = faces_.size();
    faces_.push_back(faceOf(a, b, c));
  }

  void shareOut(const std::vector<std::uint32_t>& loose, std::size_t firstFace) {
    for (const std::uint32_t point : loose) {
      for (Face& face : std::span(faces_).subspan(firstFace)) {
        if (heightAbove(face, point) <= 0) continue;
        face.outside.push_back(point);
        break;
      }
    }
  }

  bool startWithTetrahedron() {
    std::vector<std::uint32_t> all(points_.size());
    std::iota(all.begin(), all.end(), 0);
    const auto farthest = [&](const auto& distance) { return std::ranges::max(all, {}, distance); };
    const auto from = [&](std::uint32_t origin) {
      return farthest(
          [&](std::uint32_t at) { return glm::length(Vec3(points_[at] - points_[origin])); });
    };
    const std::uint32_t a = from(0);
    std::uint32_t b = from(a);
    std::uint32_t c =
        farthest([&](std::uint32_t at) { return glm::length(Vec3(faceOf(a, b, at).normal)); });
    const Face base = faceOf(a, b, c);
    const std::uint32_t d =
        farthest([&](std::uint32_t at) { return std::abs(heightAbove(base, at)); });
    if (heightAbove(base, d) == 0) return false;
    if (heightAbove(base, d) > 0) std::swap(b, c);
    addFace(a, b, c);
    addFace(b, a, d);
    addFace(c, b, d);
    addFace(a, c, d);
    shareOut(all, 0);
    return true;
  }

  /// Replaces the faces that the farthest point above `first` sees with a cone up to that point.
  void grow(std::size_t first) {
    checkCancelled();
    const std::uint32_t apex =
        std::ranges::max(faces_[first].outside, {},
                         [&](std::uint32_t point) { return heightAbove(faces_[first], point); });
    std::vector<std::size_t> seen{first};
    std::vector<Segment> horizon;
    faces_[first].isGone = true;
    for (std::size_t next = 0; next < seen.size(); ++next) {
      const auto [a, b, c] = faces_[seen[next]].corners;
      for (const auto [from, to] : {Segment{a, b}, Segment{b, c}, Segment{c, a}}) {
        const std::size_t neighbor = faceAt_.at(edgeKey(to, from));
        if (heightAbove(faces_[neighbor], apex) <= 0) {
          horizon.push_back({from, to});
        } else if (!std::exchange(faces_[neighbor].isGone, true)) {
          seen.push_back(neighbor);
        }
      }
    }
    const std::size_t firstNew = faces_.size();
    for (const auto [from, to] : horizon) addFace(from, to, apex);
    for (const std::size_t face : seen) shareOut(std::exchange(faces_[face].outside, {}), firstNew);
  }

  std::vector<GridPoint> points_;
  std::vector<Face> faces_;
  std::unordered_map<std::uint64_t, std::size_t> faceAt_;  // Of each directed edge.
};

}  // namespace

std::vector<Triangle> convexHull(std::span<const Vec3f> points) {
  Box box;
  for (const Vec3f& point : points) {
    if (!isFinite(point)) return {};
    box.extend(Vec3(point));
  }
  if (points.size() < 4 || !glm::all(glm::greaterThan(box.size(), Vec3(0)))) return {};
  // Each axis has its own step, which keeps a thin plate solid and any hull the same.
  std::vector<GridPoint> snapped;
  snapped.reserve(points.size());
  for (const Vec3f& point : points)
    snapped.emplace_back(glm::round((Vec3(point) - box.min) / box.size() * 0x1p20));
  return Quickhull(std::move(snapped)).run();
}

}  // namespace coppice::detail
