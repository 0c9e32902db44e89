#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "render/cpu/geometry/meshlets.h"

namespace coppice::detail::render::cpu {

/// Views of a geometry's attributes. Each but the positions may be empty.
struct VertexArrays {
  static VertexArrays of(const MeshData& mesh) {
    return {mesh.positions, mesh.colors, mesh.normals, mesh.tangents, mesh.uv0, mesh.uv1};
  }

  std::span<const Vec3f> positions{};
  std::span<const Rgba> colors{};
  std::span<const Vec3f> normals{};
  std::span<const Vec4f> tangents{};
  std::span<const Vec2f> uv0{};
  std::span<const Vec2f> uv1{};
};

/// What shading nearly always reads of a triangle's corner, as two quads in one cache line.
struct ShadingVertex {
  Vec3f position;
  float u;
  Vec3f normal;
  float v;
};

/// One array for each coordinate. The last vertex is repeated to the end.
struct alignas(64) MeshletPositions {
  std::array<std::array<float, Meshlet::maxVertices>, 3> coordinates;
};

/// The boxes of a node's children, with one array for each coordinate.
struct alignas(64) BoxNode {
  static constexpr int fanOut = 16;

  std::array<std::array<float, fanOut>, 3> centers;
  std::array<std::array<float, fanOut>, 3> extents;  ///< Half sizes, padded for rounding.
};

/// A mesh, a line set or a point set as the rasteriser reads it.
struct RasterGeometry {
  /// The nodes from `firstNode` hold `boxCount` boxes: of the meshlets, or of the level below.
  struct Level {
    std::uint32_t firstNode;
    std::uint32_t boxCount;
  };

  /// Takes in vertices for `layout`, and fits the boxes to them. The arrays must outlive their use.
  /// The first `keptMeshlets` are as they were.
  void setVertices(const VertexArrays& vertexArrays, bool triangles, std::size_t keptMeshlets = 0);

  /// Whether the meshlets are so wide that most tiles would have to project most of them.
  bool isScattered() const;

  std::size_t bytes() const;

  std::shared_ptr<Meshlets> layout;  ///< A mesh's poses share it.
  VertexArrays arrays;
  RawVector<MeshletPositions> positions;
  RawVector<ShadingVertex> vertices;  ///< Only for triangles.
  RawVector<BoxNode> nodes;
  std::vector<Level> levels;  ///< From the meshlets up to a single node. Empty if there are none.
  Vec3f center{0};
  Vec3f extent{0};
  float skinScale = 1;
};

}  // namespace coppice::detail::render::cpu
