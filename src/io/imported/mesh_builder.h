#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "coppice/geometry/line_data.h"
#include "coppice/scene/mesh.h"
#include "coppice/scene/shape.h"

/// What the readers of COLLADA and FBX share. Both formats keep positions, skin weights and morph
/// offsets on control points, and give each corner of a polygon its own normal, colour and UVs.
namespace coppice::detail::imported {

inline constexpr std::size_t mostJoints = 65'536;

struct PointInfluence {
  std::uint32_t point = 0;
  Influence influence{};
};

/// A morph target, which lists only the points that it moves.
struct SparseTarget {
  std::string name{};
  std::vector<std::uint32_t> points{};
  std::vector<Vec3f> positions{};
  std::vector<Vec3f> normals{};  ///< May be empty.
};

struct ControlPoints {
  Array<Vec3f> positions{};
  std::vector<PointInfluence> influences{};
  std::vector<SparseTarget> targets{};
};

template <class T>
struct CornerValues {
  Array<T> values{};               ///< Empty if there is no such attribute.
  Array<std::uint32_t> indices{};  ///< One for each corner. With none, `values` has one for each.
};

/// A face of two corners is a line. Every index is in range.
struct Faces {
  Array<std::uint32_t> starts{};  ///< Each face's first corner, and then the number of corners.
  Array<std::uint32_t> points{};  ///< One for each corner.
  CornerValues<Vec3f> normals{};
  CornerValues<Rgba> colors{};
  std::array<CornerValues<Vec2f>, 2> uvs{};
};

/// The triangles and lines of one material.
struct SubmeshData {
  MeshData mesh{};
  LineData lines{};
};

/// Cuts faces into triangles, and gives a control point one vertex for each different corner at it.
class MeshBuilder {
 public:
  /// Counts memory against the limit, and throws if it is passed.
  using Reserve = std::function<void(std::uint64_t count, std::uint64_t bytesEach)>;

  /// `name` is for messages.
  MeshBuilder(ControlPoints points, std::string name, Reserve reserve);

  /// From the `chosen` faces, or from all if none is. Throws if a position is not finite.
  SubmeshData build(Faces faces, std::span<const std::uint32_t> chosen = {});

 private:
  void weld(const Faces& faces, std::span<const std::uint32_t> chosen, SubmeshData& submesh);
  std::vector<Influence> influencesAt(std::span<const std::uint32_t> points) const;
  MorphTarget expand(const SparseTarget& target) const;

  ControlPoints points_;
  std::string name_;
  Reserve reserve_;
  std::vector<std::size_t> firstInfluence_;  // By point.
  // The vertices of a point form a linked list, from the latest to the first.
  std::vector<std::uint32_t> latestVertex_;
  std::vector<std::uint32_t> earlierVertex_;
  std::vector<std::uint32_t> cornerOfVertex_;
};

/// A `SubmeshData` that shapes can share.
struct Submesh {
  std::shared_ptr<Mesh> mesh{};  ///< Null if it has no polygons.
  LineData lines{};
};

Submesh makeSubmesh(SubmeshData data, const std::string& name);

/// What a mesh of vertices alone draws. Throws if a position is not finite.
std::shared_ptr<Drawable> makeLoosePoints(const Array<Vec3f>& positions, const std::string& name);

/// A shape, a set of lines, or both.
std::vector<std::shared_ptr<Drawable>> drawablesOf(const Submesh& submesh,
                                                   const std::shared_ptr<Material>& material);

}  // namespace coppice::detail::imported
