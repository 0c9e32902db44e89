#include "io/imported/mesh_builder.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "coppice/scene/vertex_sets.h"

#include "core/text/text.h"
#include "geometry/mesh/triangulator.h"
#include "io/mesh/attributes.h"

// Only corners at one control point can share a vertex, so a short list for each point takes the
// place of a hash table, and is visited in the order of the file.

namespace coppice::detail::imported {
namespace {

// The apex of a faceted cone has as many vertices as faces, and must not cost their square.
constexpr int mostVerticesCompared = 32;

template <class T>
class CornerView {
 public:
  explicit CornerView(const CornerValues<T>& from)
      : values_(from.values.empty() ? nullptr : from.values.data()),
        indices_(from.indices.empty() ? nullptr : from.indices.data()) {}

  const T& operator[](std::uint32_t corner) const {
    return values_[indices_ ? indices_[corner] : corner];
  }
  bool agrees(std::uint32_t corner, std::uint32_t other) const {
    return values_ == nullptr || (*this)[corner] == (*this)[other];
  }

 private:
  const T* values_;
  const std::uint32_t* indices_;
};

/// Lets go of `from`, which may be several times as large as the result.
template <class T>
Array<T> takeAtCorners(CornerValues<T>& from, std::span<const std::uint32_t> corners) {
  const CornerValues<T> owned = std::exchange(from, {});
  if (owned.values.empty()) return {};
  return tabulate(corners.size(), [view = CornerView(owned), corners](std::size_t vertex) {
    return view[corners[vertex]];
  });
}

void checkMeshPositions(const Array<Vec3f>& positions, const std::string& name) {
  if (!std::ranges::all_of(positions, [](const Vec3f& point) { return isFinite(point); })) {
    throw Error("mesh " + quote(name) + " has a position that is not finite");
  }
}

}  // namespace

MeshBuilder::MeshBuilder(ControlPoints points, std::string name, Reserve reserve)
    : points_(std::move(points)), name_(std::move(name)), reserve_(std::move(reserve)) {
  reserve_(points_.positions.size(), sizeof(std::uint32_t) + sizeof(std::size_t));
  latestVertex_ = filledVector(points_.positions.size(), noIndex);
  std::erase_if(points_.influences, [](const PointInfluence& each) {
    return !(each.influence.weight > 0) || !isFinite(each.influence.weight);
  });
  if (points_.influences.empty()) return;
  std::ranges::sort(points_.influences, {}, [](const PointInfluence& each) {
    return std::tuple(each.point, each.influence.joint, each.influence.weight);
  });
  firstInfluence_.resize(points_.positions.size() + 1);
  for (const PointInfluence& each : points_.influences) ++firstInfluence_[each.point + 1];
  std::partial_sum(firstInfluence_.begin(), firstInfluence_.end(), firstInfluence_.begin());
}

void MeshBuilder::weld(const Faces& faces, std::span<const std::uint32_t> chosen,
                       SubmeshData& submesh) {
  const std::span<const std::uint32_t> starts = faces.starts;
  const std::span<const std::uint32_t> points = faces.points;
  const std::size_t faceCount = chosen.empty() ? starts.size() - 1 : chosen.size();
  std::size_t cornerCount = chosen.empty() ? points.size() : 0;
  for (const std::uint32_t face : chosen) cornerCount += starts[face + 1] - starts[face];
  reserve_(cornerCount, sizeof(Triangle));
  std::vector<Triangle>& triangles = submesh.mesh.triangles.edit();
  reserveDensely(triangles, cornerCount - std::min(cornerCount, 2 * faceCount));
  reserveDensely(earlierVertex_, std::min(cornerCount, latestVertex_.size()));
  reserveDensely(cornerOfVertex_, std::min(cornerCount, latestVertex_.size()));

  const CornerView normals(faces.normals);
  const CornerView colors(faces.colors);
  const CornerView uv0(faces.uvs[0]);
  const CornerView uv1(faces.uvs[1]);
  const auto vertexOf = [&](std::uint32_t corner) {
    std::uint32_t& latest = latestVertex_[points[corner]];
    std::uint32_t vertex = latest;
    for (int tried = 0; vertex != noIndex && tried < mostVerticesCompared; ++tried) {
      const std::uint32_t other = cornerOfVertex_[vertex];
      if (normals.agrees(corner, other) && uv0.agrees(corner, other) && uv1.agrees(corner, other) &&
          colors.agrees(corner, other)) {
        return vertex;
      }
      vertex = earlierVertex_[vertex];
    }
    earlierVertex_.push_back(latest);
    latest = static_cast<std::uint32_t>(cornerOfVertex_.size());
    cornerOfVertex_.push_back(corner);
    return latest;
  };

  Triangulator triangulator;
  std::vector<std::uint32_t> ring;
  for (std::size_t index = 0; index < faceCount; ++index) {
    if (index % elementGrain == 0) checkCancelled();
    const std::size_t face = chosen.empty() ? index : chosen[index];
    const std::uint32_t first = starts[face];
    const std::uint32_t size = starts[face + 1] - first;
    if (size == 3) {
      triangles.push_back({vertexOf(first), vertexOf(first + 1), vertexOf(first + 2)});
    } else if (size == 2) {
      submesh.lines.segments.edit().push_back({vertexOf(first), vertexOf(first + 1)});
    } else if (size > 3) {
      ring.resize(size);
      for (std::uint32_t at = 0; at < size; ++at) ring[at] = vertexOf(first + at);
      for (const auto& [a, b, c] :
           triangulator.triangulate(points_.positions, points.subspan(first, size))) {
        triangles.push_back({ring[a], ring[b], ring[c]});
      }
    }
  }
}

std::vector<Influence> MeshBuilder::influencesAt(std::span<const std::uint32_t> points) const {
  if (firstInfluence_.empty()) return {};
  std::size_t most = 0;
  for (const std::uint32_t point : points) {
    most = std::max(most, firstInfluence_[point + 1] - firstInfluence_[point]);
  }
  reserve_(points.size(), most * sizeof(Influence));
  return tabulate(most * points.size(), [&](std::size_t slot) {
    const std::uint32_t point = points[slot / most];
    const std::size_t at = firstInfluence_[point] + slot % most;
    return at < firstInfluence_[point + 1] ? points_.influences[at].influence : Influence();
  });
}

MorphTarget MeshBuilder::expand(const SparseTarget& target) const {
  const auto spread = [&](const std::vector<Vec3f>& offsets) {
    reserve_(cornerOfVertex_.size() + offsets.size() + 16, sizeof(Vec3f));
    std::vector<Vec3f> dense = filledVector(cornerOfVertex_.size(), Vec3f(0));
    for (std::size_t index = 0; index < offsets.size(); ++index) {
      std::uint32_t vertex = latestVertex_[target.points[index]];
      // Of a point that is listed twice, the first offset counts.
      if (vertex == noIndex || dense[vertex] != Vec3f(0)) continue;
      if (offsets[index] == Vec3f(0) || !isFinite(offsets[index])) continue;
      for (; vertex != noIndex; vertex = earlierVertex_[vertex]) dense[vertex] = offsets[index];
    }
    return dense;
  };
  MorphTarget result{.name = target.name, .positions = spread(target.positions)};
  if (!target.normals.empty()) result.normals = spread(target.normals);
  return result;
}

SubmeshData MeshBuilder::build(Faces faces, std::span<const std::uint32_t> chosen) {
  SubmeshData submesh;
  if (faces.points.empty()) return submesh;
  weld(faces, chosen, submesh);
  MeshData& mesh = submesh.mesh;
  reserve_(cornerOfVertex_.size(), 64);
  mesh.normals = takeAtCorners(faces.normals, cornerOfVertex_);
  mesh.colors = takeAtCorners(faces.colors, cornerOfVertex_);
  mesh.uv0 = takeAtCorners(faces.uvs[0], cornerOfVertex_);
  mesh.uv1 = takeAtCorners(faces.uvs[1], cornerOfVertex_);
  const std::vector<std::uint32_t> points = gather(faces.points, cornerOfVertex_);
  mesh.positions = gather(points_.positions, points);
  checkMeshPositions(mesh.positions, name_);
  repairNormals(mesh);
  mesh.influences = influencesAt(points);
  for (const SparseTarget& target : points_.targets) {
    mesh.targets.push_back(expand(target));
    if (mesh.normals.empty()) mesh.targets.back().normals = {};
  }
  if (!submesh.lines.segments.empty()) {
    submesh.lines.positions = mesh.positions;
    submesh.lines.colors = mesh.colors;
  }

  for (const std::uint32_t point : points) latestVertex_[point] = noIndex;
  earlierVertex_.clear();
  cornerOfVertex_.clear();
  return submesh;
}

Submesh makeSubmesh(SubmeshData data, const std::string& name) {
  Submesh submesh{.lines = std::move(data.lines)};
  if (!data.mesh.triangles.empty()) {
    submesh.mesh = make<Mesh>(std::move(data.mesh));
    submesh.mesh->setName(name);
  }
  return submesh;
}

std::shared_ptr<Drawable> makeLoosePoints(const Array<Vec3f>& positions, const std::string& name) {
  checkMeshPositions(positions, name);
  return make<PointSet>(positions);
}

std::vector<std::shared_ptr<Drawable>> drawablesOf(const Submesh& submesh,
                                                   const std::shared_ptr<Material>& material) {
  std::vector<std::shared_ptr<Drawable>> drawables;
  if (submesh.mesh) drawables.push_back(make<Shape>(submesh.mesh, material));
  if (!submesh.lines.segments.empty()) {
    auto lines = make<LineSet>(submesh.lines);
    lines->setMaterial(material);
    drawables.push_back(std::move(lines));
  }
  return drawables;
}

}  // namespace coppice::detail::imported
