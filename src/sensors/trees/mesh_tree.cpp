#include "sensors/trees/mesh_tree.h"

#include <algorithm>

#include "core/math/finite.h"

namespace coppice::detail {
namespace {

FloatBox fillLeaf(MeshTree::Leaf& leaf, std::span<const Triangle> triangles,
                  std::span<const Vec3f> vertices) {
  FloatBox box;
  for (std::uint32_t lane = 0; lane < Hierarchy::leafWidth; ++lane) {
    for (int corner = 0; corner < 3; ++corner) {
      const Vec3f& vertex = vertices[triangles[leaf.triangles[lane]][corner]];
      box.extend({vertex, vertex});
      for (int axis = 0; axis < 3; ++axis) leaf.corners[corner][axis][lane] = vertex[axis];
    }
  }
  return box;
}

void orderChildren(MeshTree::Node& node) {
  const int count = static_cast<int>(std::ranges::find(node.children, 0U) - node.children.begin());
  node.used = (1U << count) - 1;
  node.orders = {};
  // The last four octants are the opposites of the first.
  for (int octant = 0; octant < 4; ++octant) {
    std::array<float, Hierarchy::nodeWidth> depths{};
    for (int axis = 0; axis < 3; ++axis) {
      const float sign = (octant >> axis & 1) != 0 ? -1 : 1;
      for (int lane = 0; lane < count; ++lane) {
        depths[lane] += sign * (node.corners[0][axis][lane] + node.corners[1][axis][lane]);
      }
    }
    for (int lane = 0; lane < 8; ++lane) {
      int farther = 0;
      for (int other = 0; other < 8; ++other) {
        farther += other < lane ? depths[other] >= depths[lane] : depths[other] > depths[lane];
      }
      node.orders[octant] |= lane << 3 * farther;
      node.orders[7 - octant] |= lane << 3 * (7 - farther);
    }
  }
}

}  // namespace

void MeshTree::assign(std::span<const Vec3> positions, const Array<Triangle>& triangles,
                      Change change) {
  constexpr int mostRefits =
      256;  // A tree slowly spoils as the pose leaves the one it was made of.
  const bool isFirst = nodes_.empty();
  const bool refits =
      change == Change::Deformation && !isFirst && refits_ < mostRefits && triangles_ == triangles;
  refits_ = refits ? refits_ + 1 : 0;
  triangles_ = triangles;
  if (!refits) nodes_.clear();
  const std::vector<Vec3f> vertices = centered(positions);
  if (!refits) {
    arrange(vertices,
            isFirst || change != Change::Any ? BuildEffort::Thorough : BuildEffort::Quick);
  }
  fit(vertices);
  if (!refits) std::ranges::for_each(nodes_, orderChildren);
}

std::vector<Vec3f> MeshTree::centered(std::span<const Vec3> positions) {
  std::vector<std::uint8_t> used(positions.size());
  for (const Triangle& triangle : triangles_) {
    for (const std::uint32_t vertex : triangle) used[vertex] = 1;
  }
  Box box;
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    if (used[vertex] != 0 && isFinite(positions[vertex])) box.extend(positions[vertex]);
  }
  if (box.empty()) box.extend(Vec3(0));
  // A float less another within a factor of two is exact, so a mesh keeps its very shape.
  for (int axis = 0; axis < 3; ++axis) {
    const double gap = std::min(std::abs(box.min[axis]), std::abs(box.max[axis]));
    origin_[axis] = gap > box.size()[axis] ? box.min[axis] : 0;
  }
  bounds_ = {box.min - origin_, box.max - origin_};
  std::vector<Vec3f> vertices(positions.size());
  std::ranges::transform(positions, vertices.begin(),
                         [&](const Vec3& position) { return Vec3f(position - origin_); });
  return vertices;
}

void MeshTree::arrange(std::span<const Vec3f> vertices, BuildEffort effort) {
  const auto boxOf = [&](std::size_t triangle) {
    const auto [a, b, c] = triangles_[triangle];
    if (!isFinite(vertices[a] + vertices[b] + vertices[c])) return FloatBox();
    return FloatBox{glm::min(glm::min(vertices[a], vertices[b]), vertices[c]),
                    glm::max(glm::max(vertices[a], vertices[b]), vertices[c])};
  };
  const Hierarchy hierarchy = buildHierarchy(triangles_.size(), boxOf, effort);
  leaves_.resize(hierarchy.leaves.size());
  for (std::size_t at = 0; at < leaves_.size(); ++at) leaves_[at].triangles = hierarchy.leaves[at];
  nodes_.resize(hierarchy.nodes.size());
  for (std::size_t at = 0; at < nodes_.size(); ++at) nodes_[at].children = hierarchy.nodes[at];
}

void MeshTree::fit(std::span<const Vec3f> vertices) {
  const Vec3f room(1e-6 * glm::max(-bounds_.min, bounds_.max) +
                   1e-12 * glm::length(bounds_.size()));
  std::vector<FloatBox> boxes(nodes_.size());
  for (std::size_t number = nodes_.size(); number-- > 0;) {
    Node& node = nodes_[number];
    for (std::uint32_t lane = 0; lane < Hierarchy::nodeWidth; ++lane) {
      const std::uint32_t child = node.children[lane];
      const FloatBox box =
          child >= Hierarchy::leafFlag
              ? fillLeaf(leaves_[child - Hierarchy::leafFlag], triangles_, vertices)
          : child != 0 ? boxes[child]
                       : FloatBox();
      boxes[number].extend(box);
      for (int axis = 0; axis < 3; ++axis) {
        node.corners[0][axis][lane] = box.min[axis] - room[axis];
        node.corners[1][axis][lane] = box.max[axis] + room[axis];
      }
    }
  }
}

}  // namespace coppice::detail
