#include "io/mjcf/cube_mapping.h"

#include <algorithm>
#include <cmath>

namespace coppice::detail::mjcf {
namespace {

struct CubeCorner {
  Vec3 position;
  Vec3 normal;
  Vec3 ray;  // In the axes of one side.
};

/// Sutherland and Hodgman's clipping, to the pyramid in which a side is seen.
void clipToSide(std::vector<CubeCorner>& polygon, std::vector<CubeCorner>& scratch) {
  for (const Vec3& plane : {Vec3(1, 0, 1), Vec3(-1, 0, 1), Vec3(0, 1, 1), Vec3(0, -1, 1)}) {
    scratch.clear();
    bool reachesInside = false;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
      const CubeCorner& from = polygon[at];
      const CubeCorner& to = polygon[(at + 1) % polygon.size()];
      const double before = glm::dot(plane, from.ray);
      const double after = glm::dot(plane, to.ray);
      reachesInside |= before > 0;
      if (before >= 0) scratch.push_back(from);
      if (!(before * after < 0)) continue;
      const double share = before / (before - after);
      scratch.push_back({glm::mix(from.position, to.position, share),
                         glm::mix(from.normal, to.normal, share),
                         glm::mix(from.ray, to.ray, share)});
    }
    if (!reachesInside) scratch.clear();
    polygon.swap(scratch);
  }
}

/// The side in which a ray lies, or −1 on an edge of the cube.
int sideOfRay(const Vec3& ray) {
  const Vec3 size = glm::abs(ray);
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] > size[(axis + 1) % 3] && size[axis] > size[(axis + 2) % 3])
      return 2 * axis + (ray[axis] < 0 ? 1 : 0);
  }
  return -1;
}

class CubeMapper {
 public:
  CubeMapper(const MeshData& mesh, const Vec3& stretch, Mapping mapping, int sideWidth)
      : mesh_(&mesh), stretch_(stretch), mapping_(mapping), sideWidth_(sideWidth) {}

  MeshData run() {
    // A triangle within one side shares its vertices, and only the others are cut.
    std::vector<int> sides;
    sides.reserve(mesh_->positions.size());
    for (std::uint32_t vertex = 0; vertex < mesh_->positions.size(); ++vertex) {
      const int side =
          std::max(sides.emplace_back(sideOfRay(Vec3(mesh_->positions[vertex]) * stretch_)), 0);
      addVertex(cornerOn(side, vertex), side);
    }
    for (const Triangle& triangle : mesh_->triangles) {
      const auto [a, b, c] = triangle;
      if (sides[a] >= 0 && sides[a] == sides[b] && sides[a] == sides[c]) {
        triangles_.push_back(triangle);
        continue;
      }
      for (int side = 0; side < cubeSides; ++side) addPartOn(side, triangle);
    }
    return {.positions = std::move(positions_),
            .triangles = std::move(triangles_),
            .normals = std::move(normals_),
            .uv0 = std::move(uvs_),
            .solid = mesh_->solid};
  }

 private:
  CubeCorner cornerOn(int side, std::uint32_t vertex) const {
    const Vec3 position = mesh_->positions[vertex];
    return {position, mesh_->normals[vertex], (position * stretch_) * axesOfSide(side)};
  }

  void addVertex(const CubeCorner& corner, int side) {
    Vec2 uv = 0.5 + 0.5 * glm::clamp(Vec2(corner.ray) / std::max(corner.ray.z, 1e-30), -1.0, 1.0);
    // It ends at the centres of the outer rows, or the next side's pixels would bleed in.
    if (mapping_ == Mapping::SixSides)
      uv.y = (side + (uv.y * (sideWidth_ - 1) + 0.5) / sideWidth_) / cubeSides;
    positions_.emplace_back(corner.position);
    normals_.emplace_back(corner.normal);
    uvs_.emplace_back(uv);
  }

  void addPartOn(int side, const Triangle& triangle) {
    const auto isInFront = [&](std::uint32_t vertex) {
      const double along = mesh_->positions[vertex][side / 2] * stretch_[side / 2];
      return side % 2 == 0 ? along > 0 : along < 0;
    };
    if (std::ranges::none_of(triangle, isInFront)) return;
    polygon_.clear();
    for (const std::uint32_t vertex : triangle) polygon_.push_back(cornerOn(side, vertex));
    clipToSide(polygon_, scratch_);
    if (polygon_.size() < 3) return;
    const auto first = static_cast<std::uint32_t>(positions_.size());
    for (const CubeCorner& corner : polygon_) addVertex(corner, side);
    for (std::uint32_t corner = 2; corner < polygon_.size(); ++corner) {
      triangles_.push_back({first, first + corner - 1, first + corner});
    }
  }

  const MeshData* mesh_;
  Vec3 stretch_;
  Mapping mapping_;
  int sideWidth_;
  std::vector<CubeCorner> polygon_;
  std::vector<CubeCorner> scratch_;
  std::vector<Vec3f> positions_;
  std::vector<Vec3f> normals_;
  std::vector<Vec2f> uvs_;
  std::vector<Triangle> triangles_;
};

}  // namespace

Mat3 axesOfSide(int side) {
  static const std::array<Mat3, cubeSides> axes{
      Mat3({0, 0, -1}, {0, -1, 0}, {1, 0, 0}), Mat3({0, 0, 1}, {0, -1, 0}, {-1, 0, 0}),
      Mat3({1, 0, 0}, {0, 0, 1}, {0, 1, 0}),   Mat3({1, 0, 0}, {0, 0, -1}, {0, -1, 0}),
      Mat3({1, 0, 0}, {0, -1, 0}, {0, 0, 1}),  Mat3({-1, 0, 0}, {0, -1, 0}, {0, 0, -1})};
  return axes.at(static_cast<std::size_t>(side));
}

MeshData withCubeMapping(const MeshData& mesh, const Vec3& stretch, Mapping mapping,
                         int sideWidth) {
  return CubeMapper(mesh, stretch, mapping, sideWidth).run();
}

}  // namespace coppice::detail::mjcf
