#include "render/truth/movements.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <glm/gtc/matrix_inverse.hpp>

#include "coppice/core/parallel.h"

#include "core/math/finite.h"

namespace coppice::detail::render {
namespace {

using RowGeometry = SceneSnapshot::Geometry;

/// For each row of `first`, that of the same placement in `second`, or `none`.
std::vector<std::uint32_t> matchRows(const SceneSnapshot& first,
                                     std::span<const std::uint32_t> rows,
                                     const SceneSnapshot& second) {
  std::vector<std::uint32_t> matches(rows.size(), none);
  std::unordered_map<std::uint64_t, std::uint32_t> byPath;
  std::unordered_map<std::uint64_t, std::uint32_t> byTail;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::uint32_t row = rows[index];
    const SceneSnapshot::Identity& own = first.identities[row];
    if (row < second.identities.size() && second.identities[row].path == own.path) {
      matches[index] = row;
    } else {
      byPath.emplace(own.path, none);
      byTail.emplace(own.tail, none);
    }
  }
  if (byPath.empty()) return matches;

  for (std::uint32_t row = 0; row < second.identities.size(); ++row) {
    const SceneSnapshot::Identity& other = second.identities[row];
    if (const auto found = byPath.find(other.path); found != byPath.end()) found->second = row;
    if (const auto found = byTail.find(other.tail); found != byTail.end()) found->second = row;
  }
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (matches[index] != none) continue;
    const SceneSnapshot::Identity& own = first.identities[rows[index]];
    matches[index] = byPath[own.path] != none ? byPath[own.path] : byTail[own.tail];
  }
  return matches;
}

/// Whether a primitive of one is the same piece of surface as that of the other.
bool correspond(const RowGeometry& before, const RowGeometry& after) {
  return before.kind == after.kind && before.triangles == after.triangles &&
         before.segments == after.segments && !before.positions.empty() &&
         before.positions.size() <= after.positions.size();
}

bool haveSameVertices(const RowGeometry& before, const RowGeometry& after) {
  return before.positions == after.positions && before.deformer == after.deformer &&
         before.deformation == after.deformation;
}

std::vector<Vec3> verticesOf(const RowGeometry& geometry) {
  if (geometry.deformer) return geometry.deformer->positions(geometry.deformation);
  return {geometry.positions.begin(), geometry.positions.end()};
}

/// It subtracts the eye first, to keep its precision far from the origin.
Mat4 cameraFrom(Mat4 worldFromLocal, const View& view) {
  worldFromLocal[3] -= Vec4(Vec3(view.worldFromCamera[3]), 0);
  return Mat4(glm::inverse(Mat3(view.worldFromCamera))) * worldFromLocal;
}

/// The barycentric weights of the point of the plane, or of the line, that is nearest to `point`.
Vec3 weightsOf(const Vec3& point, const Mat3& corners) {
  const Vec3 u = corners[1] - corners[0];
  const Vec3 v = corners[2] - corners[0];
  const Vec3 offset = point - corners[0];
  const Vec3 normal = glm::cross(u, v);
  if (const double area = glm::dot(normal, normal); area > 0) {
    const Vec2 along =
        Vec2(glm::dot(glm::cross(offset, v), normal), glm::dot(glm::cross(u, offset), normal)) /
        area;
    return {1 - along.x - along.y, along};
  }
  const double along =
      u != Vec3(0) ? std::clamp(glm::dot(offset, u) / glm::dot(u, u), 0.0, 1.0) : 0;
  return {1 - along, along, 0};
}

class MovementMaker {
 public:
  MovementMaker(const Motion& first, const Motion& second)
      : first_(first),
        second_(second),
        drawn_(second.snapshot->identities.size()),
        camera_{
            .still = first.surfaces.view.worldFromCamera == second.surfaces.view.worldFromCamera,
            .secondFromFirst =
                cameraFrom(first.surfaces.view.worldFromCamera, second.surfaces.view)} {
    for (const std::uint32_t row : second.surfaces.rows) {
      if (row < drawn_.size()) drawn_[row] = true;
    }
  }

  const Movement& ofCamera() const { return camera_; }

  Movement between(std::uint32_t row, std::uint32_t match) {
    Movement movement = camera_;
    if (match == none) return movement;
    movement.row = match;
    movement.drawn = drawn_[match];
    const SceneSnapshot& then = *first_.snapshot;
    const SceneSnapshot& now = *second_.snapshot;
    const RowGeometry& before = then.geometries[then.identities[row].geometry];
    const RowGeometry& after = now.geometries[now.identities[match].geometry];
    const Mat4 from = then.placements[row].worldFromLocal();
    const Mat4 to = now.placements[match].worldFromLocal();
    const Comparison& vertices = compare(before, after);
    if (from == to && !vertices.moved) return movement;

    movement.still = false;
    movement.firstFromLocal = cameraFrom(from, first_.surfaces.view);
    movement.secondFromLocal = cameraFrom(to, second_.surfaces.view);
    const Mat4 rigid = movement.secondFromLocal * glm::affineInverse(movement.firstFromLocal);
    // A mesh that is scaled flat has no inverse, but its triangles do.
    if (vertices.moved || (!isFinite(rigid) && vertices.correspond)) {
      movement.vertices = vertices.vertices;
      needed_.push_back(vertices);
    } else if (before.facesScreen || !isFinite(rigid)) {
      Mat4& matrix = movement.secondFromFirst;
      matrix[3] += movement.secondFromLocal[3] - matrix * movement.firstFromLocal[3];
    } else {
      movement.secondFromFirst = rigid;
    }
    return movement;
  }

  /// Works out the vertices that the movements refer to.
  void finish() {
    std::ranges::sort(needed_, {}, &Comparison::vertices);
    needed_.erase(std::ranges::unique(needed_, {}, &Comparison::vertices).begin(), needed_.end());
    parallelFor(2 * needed_.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
      const Comparison& each = needed_[index / 2];
      if (index % 2 == 0) each.vertices->before = verticesOf(*each.vertices->geometry);
      if (index % 2 == 1) each.vertices->after = verticesOf(*each.after);
    });
  }

 private:
  struct Comparison {
    bool correspond = false;
    bool moved = false;
    const RowGeometry* after = nullptr;
    std::shared_ptr<Movement::Vertices> vertices;
  };

  const Comparison& compare(const RowGeometry& before, const RowGeometry& after) {
    const auto [place, isNew] = comparisons_.try_emplace({&before, &after});
    if (isNew && correspond(before, after)) {
      place->second = {true, !haveSameVertices(before, after), &after,
                       std::make_shared<Movement::Vertices>(Movement::Vertices{&before})};
    }
    return place->second;
  }

  const Motion& first_;
  const Motion& second_;
  std::vector<bool> drawn_;
  Movement camera_;
  std::map<std::pair<const RowGeometry*, const RowGeometry*>, Comparison> comparisons_;
  std::vector<Comparison> needed_;
};

}  // namespace

Vec3 Movement::applyByVertices(const Vec3& point, std::uint32_t primitive) const {
  const RowGeometry& geometry = *vertices->geometry;
  Triangle corners{primitive, primitive, primitive};
  if (geometry.kind == Kind::Shape) corners = geometry.triangles[primitive];
  if (geometry.kind == Kind::LineSet) {
    const auto [start, end] = geometry.segments[primitive];
    corners = {start, end, start};
  }
  Mat3 before;
  Mat3 after;
  for (int corner = 0; corner < 3; ++corner) {
    before[corner] = transformPoint(firstFromLocal, vertices->before[corners[corner]]);
    after[corner] = vertices->after[corners[corner]];
  }
  const Vec3 weights = weightsOf(point, before);
  // A line or a point is drawn wider than it is, and that offset stays as it is on the screen.
  return transformPoint(secondFromLocal, after * weights) + (point - before * weights);
}

Movements::Movements(const Motion& first, const Motion& second)
    : places_(first.surfaces.rows.size() + 1) {
  std::vector<std::uint32_t> rows;
  for (const std::uint32_t surface : first.surfaces.numbers) {
    if (surface == 0 || places_[surface] != 0) continue;
    rows.push_back(first.surfaces.rows[surface - 1]);
    places_[surface] = static_cast<std::uint32_t>(rows.size());
  }
  const std::vector<std::uint32_t> matches = matchRows(*first.snapshot, rows, *second.snapshot);
  MovementMaker maker(first, second);
  movements_.reserve(rows.size() + 1);
  movements_.push_back(maker.ofCamera());
  for (std::size_t index = 0; index < rows.size(); ++index) {
    movements_.push_back(maker.between(rows[index], matches[index]));
  }
  maker.finish();
}

}  // namespace coppice::detail::render
