// Branch and bound over pairs of a k-d tree's cells (Har-Peled, "A Practical Approach for Computing
// the Diameter of a Point Set", 2001). On a sphere, where nearly every point ends a diameter, boxes
// alone rule out few pairs. So there is a second bound, from |p − q|² = 2|p|² + 2|q|² − |p + q|².

#include "datasets/bop/diameter.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "coppice/core/box.h"

namespace coppice::detail::datasets {
namespace {

class FarthestPair {
 public:
  explicit FarthestPair(std::span<const Vec3f> points) : points_(points.begin(), points.end()) {
    Box box;
    for (const Vec3& point : points_) box.extend(point);
    for (Vec3& point : points_) point -= box.center();
    build(0, points_);
    search(0, 0);
  }

  double distance() const { return std::sqrt(best_); }

 private:
  struct Cell {
    Box box;
    double squaredRadius = 0;
    std::span<const Vec3> points;

    bool isLeaf() const { return points.size() <= 16; }
  };

  static double squared(const Vec3& vector) { return glm::dot(vector, vector); }

  // The children of cell i are cells 2i + 1 and 2i + 2.
  void build(std::size_t index, std::span<Vec3> points) {
    Cell cell{.points = points};
    for (const Vec3& point : points) {
      cell.box.extend(point);
      cell.squaredRadius = std::max(cell.squaredRadius, squared(point));
    }
    cells_.resize(std::max(cells_.size(), index + 1));
    cells_[index] = cell;
    if (cell.isLeaf()) return;
    const Vec3 size = cell.box.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    std::ranges::nth_element(points, points.begin() + std::ssize(points) / 2, {},
                             [&](const Vec3& point) { return point[axis]; });
    build(2 * index + 1, points.first(points.size() / 2));
    build(2 * index + 2, points.subspan(points.size() / 2));
  }

  static double bound(const Cell& a, const Cell& b) {
    const Vec3 across = glm::max(a.box.max - b.box.min, b.box.max - a.box.min);
    const Vec3 leastSum = glm::clamp(Vec3(0), a.box.min + b.box.min, a.box.max + b.box.max);
    return std::min(squared(across), 2 * (a.squaredRadius + b.squaredRadius) - squared(leastSum));
  }

  void search(std::size_t one, std::size_t other) {
    if (cells_[one].points.size() < cells_[other].points.size()) std::swap(one, other);
    const Cell& larger = cells_[one];
    const Cell& smaller = cells_[other];
    if (larger.isLeaf()) {
      for (const Vec3& p : larger.points) {
        for (const Vec3& q : smaller.points) best_ = std::max(best_, squared(p - q));
      }
      return;
    }
    std::pair first(bound(cells_[2 * one + 1], smaller), 2 * one + 1);
    std::pair second(bound(cells_[2 * one + 2], smaller), 2 * one + 2);
    if (first < second) std::swap(first, second);
    for (const auto& [reach, child] : {first, second}) {
      if (reach > best_ * (1 + 1e-6)) search(child, other);
    }
  }

  std::vector<Vec3> points_;  // From the middle of their box.
  std::vector<Cell> cells_;
  double best_ = 0;  // Squared, as bounds are.
};

}  // namespace

double diameterOf(std::span<const Vec3f> points) { return FarthestPair(points).distance(); }

}  // namespace coppice::detail::datasets
