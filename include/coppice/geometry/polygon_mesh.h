#pragma once

#include <cstdint>

#include "coppice/geometry/mesh_data.h"

namespace coppice {

/// An attribute of a `PolygonMesh`, which may have an index list of its own.
template <class T>
struct CornerAttribute {
  Array<T> values{};
  /// One for each corner. If there are none, the indices of the positions are used.
  Array<std::uint32_t> indices{};
};

/// A mesh as people and files describe one: polygons, with an index list for each attribute.
struct PolygonMesh {
  Array<Vec3f> positions{};
  /// The position of each corner, polygon after polygon, counter-clockwise from the front.
  Array<std::uint32_t> indices{};
  /// How many corners each polygon has: at least 3. If this is empty, all are triangles.
  Array<std::uint32_t> cornerCounts{};
  CornerAttribute<Vec3f> normals{};
  CornerAttribute<Vec4f> tangents{};
  CornerAttribute<Rgba> colors{};
  CornerAttribute<Vec2f> uv0{};
  CornerAttribute<Vec2f> uv1{};
  bool solid = false;
};

/// Cuts each polygon of n corners into n − 2 triangles, in the order of the polygons. They may be
/// concave, touch themselves, or not be flat. Corners whose indices all agree share a vertex.
/// Throws if an index is out of range, the lists do not fit together, or a position in use is not
/// finite.
MeshData triangulate(const PolygonMesh& polygons);

}  // namespace coppice
