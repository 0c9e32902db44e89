#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "coppice/geometry/attributes.h"
#include "coppice/geometry/effects_data.h"
#include "coppice/geometry/image_data.h"
#include "coppice/geometry/instance_transform.h"
#include "coppice/geometry/material_data.h"
#include "coppice/geometry/mesh_data.h"
#include "coppice/geometry/sky_data.h"

/// @file
/// What procedures make and take. These are values: cheap to copy, and safe to hand to another
/// thread. Y is up.
namespace coppice {

/// The kinds of element that carry attributes.
enum class Domain { Point, Edge, Face, Corner, Curve, Instance };

/// A mesh of polygons.
struct Surface {
  Array<Vec3f> positions{};
  /// The point at each corner, face after face, counter-clockwise from the front.
  Array<std::uint32_t> corners{};
  /// Each face's first corner, and then the number of corners. Empty if there are no faces.
  Array<std::uint32_t> faceStarts{};
  /// Only while there are edge attributes: every side of the faces, once, with the lesser point
  /// first, in ascending order.
  Array<Segment> edges{};
  Attributes pointAttributes{};
  Attributes edgeAttributes{};
  Attributes faceAttributes{};
  Attributes cornerAttributes{};
  Array<MaterialData> materials{};  ///< What the faces' `material` attribute counts in.

  std::size_t faceCount() const { return faceStarts.empty() ? 0 : faceStarts.size() - 1; }

  /// Its points: at least three.
  std::span<const std::uint32_t> face(std::size_t index) const {
    return {corners.data() + faceStarts[index], corners.data() + faceStarts[index + 1]};
  }

  bool operator==(const Surface&) const = default;
};

/// Polylines, of at least one point each.
struct Curves {
  Array<Vec3f> positions{};
  /// Each curve's first point, and then the number of points. Empty if there are no curves.
  Array<std::uint32_t> starts{};
  Array<std::uint8_t> closed{};  ///< For each curve, 1 if its last point leads to its first.
  Attributes pointAttributes{};
  Attributes curveAttributes{};

  std::size_t curveCount() const { return closed.size(); }

  bool operator==(const Curves&) const = default;
};

struct PointCloud {
  Array<Vec3f> positions{};
  Attributes attributes{};

  bool operator==(const PointCloud&) const = default;
};

struct Geometry;

/// Copies of other geometry, each of which is stored once.
struct InstanceSet {
  Array<Geometry> kit{};
  Array<InstanceTransform> transforms{};
  Array<std::uint32_t> picks{};  ///< For each instance, its item of the kit.
  Attributes attributes{};
  /// Empty, unless the kit is one thing's levels of detail, finest first. Then it has the least
  /// size in pixels for each, as a `Lod` does, and every instance picks the first.
  Array<float> levelSizes{};

  bool operator==(const InstanceSet& other) const;
};

struct LightData {
  enum class Kind { Point, Spot, Directional };

  Kind kind = Kind::Point;
  Vec3f position{0};
  Vec3f direction{0, -1, 0};
  Color color{1};
  float intensity = 1;
  float innerAngle = 0;  ///< A spot's, from its axis.
  float outerAngle = 0.785F;
  bool castsShadows = false;

  bool operator==(const LightData&) const = default;
};

struct CameraData {
  std::string name{};
  Vec3f position{0};
  Vec3f direction{0, 0, -1};
  Vec3f up{0, 1, 0};
  float fieldOfView = 0.785F;  ///< Across the picture's shorter side.

  bool operator==(const CameraData&) const = default;
};

struct FogData {
  Color color{1};
  float visibilityRange = 0;

  bool operator==(const FogData&) const = default;
};

/// How a scene is to be seen. Transforms move a camera, and leave the others as they are.
using SceneSetting = std::variant<CameraData, SkyData, FogData, EffectsData>;

/// Any mix of polygons, curves, points, instances, lights and settings. A named object is an
/// instance of a kit item that has a name.
struct Geometry {
  std::string name{};
  Vec3 origin{0};  ///< What every position and translation here is relative to.
  Surface surface{};
  Curves curves{};
  PointCloud points{};
  InstanceSet instances{};
  Array<LightData> lights{};
  Array<SceneSetting> settings{};

  bool operator==(const Geometry&) const = default;
};

// NOLINTNEXTLINE(readability-redundant-inline-specifier): outside its class, it is not implied.
inline bool InstanceSet::operator==(const InstanceSet& other) const = default;

/// Throws if an index is out of range, an array has the wrong length, or a position or a transform
/// is not finite.
void validate(const Geometry& geometry);

/// Throws unless all are finite, with a cause that a node can pass on.
void requireFinitePositions(std::span<const Vec3f> positions);

/// The tight box around all points, those of the instances included, with the origin added.
Box bounds(const Geometry& geometry);

/// The faces of one material, ready to be drawn.
struct MeshPart {
  MeshData mesh{};
  MaterialData material{};
};

/// Triangles with normals, and with tangents where the material has a normal map.
std::vector<MeshPart> meshParts(const Surface& surface);

}  // namespace coppice
