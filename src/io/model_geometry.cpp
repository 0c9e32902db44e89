#include "coppice/io/model_geometry.h"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <tuple>

#include "coppice/core/progress.h"
#include "coppice/scene/bounds.h"

#include "core/memory/memory_check.h"
#include "geometry/assembly/joining.h"
#include "geometry/material/mesh_lengths.h"
#include "geometry/numbering.h"
#include "io/common/encoded_image.h"
#include "io/common/number_arrays.h"
#include "io/mesh/attributes.h"
#include "io/saving/appearance.h"
#include "io/saving/flatten.h"

namespace coppice {
namespace {

MaterialData materialDataOf(const detail::PlacedItem& placed) {
  MaterialData data = detail::appearanceOf(placed.item, placed.transparency);
  for (std::size_t slot = 0; slot < data.textures.size(); ++slot) {
    const Texture* texture = detail::visibleTexture(placed.item, static_cast<TextureSlot>(slot));
    if (texture) {
      data.textures[slot] = {detail::EncodedImage::precisePixelsOf(*texture->image()),
                             texture->sampler(), texture->transform(), texture->uvSet()};
    }
  }
  return data;
}

Surface weldedSurface(const MeshData& mesh) {
  Surface surface;
  std::vector<std::uint32_t> vertices;  // Of each corner.
  detail::Numbering<3> points(mesh.positions.size());
  std::vector<Vec3f>& positions = surface.positions.edit();
  std::vector<std::uint32_t>& corners = surface.corners.edit();
  std::vector<std::uint32_t> starts{0};
  for (const auto [a, b, c] : mesh.triangles) {
    const Array<Vec3f>& at = mesh.positions;
    if (at[a] == at[b] || at[b] == at[c] || at[c] == at[a]) continue;
    for (const std::uint32_t vertex : {a, b, c}) {
      corners.push_back(points.numberOf(detail::keyOf(at[vertex])));
      if (corners.back() == positions.size()) positions.push_back(at[vertex]);
      vertices.push_back(vertex);
    }
    starts.push_back(static_cast<std::uint32_t>(corners.size()));
  }
  if (starts.size() > 1) surface.faceStarts = std::move(starts);
  const auto add = [&]<class T>(const char* name, const Array<T>& values) {
    if (!values.empty()) surface.cornerAttributes.set(name, detail::gathered(values, vertices));
  };
  const auto padded = [](const Array<Vec2f>& uvs) -> Array<Vec3f> {
    return detail::tabulate(uvs.size(), [&](std::size_t at) { return Vec3f(uvs[at], 0); });
  };
  add("normal", mesh.normals);
  add("color", mesh.colors);
  add("uv", padded(mesh.uv0));
  add("uv1", padded(mesh.uv1));
  return surface;
}

// Segments that follow on from each other, in place and in colour, become one curve.
Curves chainedCurves(const LineData& lines) {
  std::vector<std::uint32_t> vertices;
  std::vector<std::uint32_t> starts{0};
  std::vector<std::uint8_t> closed;
  const auto meet = [&](std::uint32_t first, std::uint32_t second) {
    return lines.positions[first] == lines.positions[second] &&
           (lines.colors.empty() || lines.colors[first] == lines.colors[second]);
  };
  for (std::size_t at = 0; at < lines.segments.size(); ++at) {
    const auto [from, to] = lines.segments[at];
    vertices.push_back(from);
    const bool closes = vertices.size() - starts.back() > 2 && meet(to, vertices[starts.back()]);
    const bool goesOn = at + 1 < lines.segments.size() && meet(lines.segments[at + 1][0], to);
    if (goesOn && !closes) continue;
    if (!closes) vertices.push_back(to);
    starts.push_back(static_cast<std::uint32_t>(vertices.size()));
    closed.push_back(closes ? 1 : 0);
  }
  if (closed.empty()) return {};
  Curves curves{.positions = detail::gathered(lines.positions, vertices),
                .starts = std::move(starts),
                .closed = std::move(closed)};
  if (!lines.colors.empty())
    curves.pointAttributes.set("color", detail::gathered(lines.colors, vertices));
  return curves;
}

// Curves and points have no materials, so their colours take that of the material.
LineData paintedVertexSet(const detail::PlacedItem& placed, const Mat4& matrix) {
  LineData set = detail::bakeVertexSet(placed.item, matrix);
  const Rgba paint = detail::appearanceOf(placed.item, placed.transparency).factors.baseColor;
  if (paint == Rgba(1)) return set;
  set.colors.edit().resize(set.positions.size(), Rgba(1));
  for (Rgba& color : set.colors.edit()) color *= paint;
  return set;
}

/// Attributes have fewer types than properties do. Integers stay so where they fit.
void addAsAttribute(const PointProperty& property, Attributes& attributes) {
  // A scan's own use of these names must not change what nodes do.
  constexpr std::array<std::string_view, 6> meaningful{"uv",       "uv1",    "color",
                                                       "material", "radius", "id"};
  if (property.name.starts_with('.') || std::ranges::count(meaningful, property.name) > 0) return;
  if (property.components == 3) {
    const Array<float> numbers = detail::numbersAs<float>(property.values);
    attributes.set(property.name, detail::tabulate(numbers.size() / 3, [&](std::size_t at) {
                     return Vec3f(numbers[3 * at], numbers[3 * at + 1], numbers[3 * at + 2]);
                   }));
  }
  if (property.components != 1 || property.name == "normal") return;
  const ValueRange range = property.range().value_or(ValueRange());
  const bool fitsIntegers = detail::numberTypeOf(property.values) < detail::NumberType::Float &&
                            range.min >= std::numeric_limits<int>::min() &&
                            range.max <= std::numeric_limits<int>::max();
  attributes.set(property.name, fitsIntegers
                                    ? AttributeArray(detail::numbersAs<int>(property.values))
                                    : detail::numbersAs<float>(property.values));
}

/// By material, mesh and transparency. A `MaterialData` takes kilobytes, so placements share one.
using SharedMaterials =
    std::map<std::tuple<const Material*, const Object*, float>, Array<MaterialData>>;

Geometry geometryOfPiece(const detail::PlacedItem& placed, const Mat4& matrix,
                         SharedMaterials& materials) {
  Geometry geometry;
  if (placed.item.kind == detail::Kind::Shape) {
    geometry.surface = weldedSurface(detail::bakeMesh(placed.item, matrix));
    if (placed.item.material || placed.transparency > 0) {
      auto& known = materials[{placed.item.material, placed.item.geometry, placed.transparency}];
      if (known.empty()) known = {materialDataOf(placed)};
      geometry.surface.materials = known;
      detail::scaleMeshLengths(geometry.surface.materials,
                               detail::roundedScale(detail::meanScaleOf(Mat3(matrix))));
    }
  } else if (placed.item.kind == detail::Kind::LineSet) {
    geometry.curves = chainedCurves(paintedVertexSet(placed, matrix));
  } else if (placed.item.kind == detail::Kind::PointSet) {
    const LineData points = paintedVertexSet(placed, matrix);
    geometry.points.positions = points.positions;
    if (!points.colors.empty()) geometry.points.attributes.set("color", points.colors);
    for (const PointProperty& property : detail::bakeProperties(placed.item, matrix)) {
      addAsAttribute(property, geometry.points.attributes);
    }
  }
  return geometry;
}

}  // namespace

Geometry geometryFromNodes(NodeRef root) {
  constexpr double farFromOrigin = 1000;
  constexpr double bytesOfCorner = 48;
  const Contents contents = countContents(root);
  detail::checkMemory(
      static_cast<double>(3 * contents.triangles + 2 * contents.lines + contents.points),
      bytesOfCorner, "corners");
  std::vector<Geometry> parts;
  SharedMaterials materials;
  Vec3 origin(0);
  const detail::Destination whole(*root, {}, {});
  detail::forEachPlacedItem(whole, *root, [&](const detail::PlacedItem& placed) {
    checkCancelled();
    if (const Vec3 at(placed.matrix[3]); parts.empty() && glm::length(at) > farFromOrigin)
      origin = at;
    parts.push_back(
        geometryOfPiece(placed, toMatrix({.translation = -origin}) * placed.matrix, materials));
  });
  Geometry joined = detail::join(parts);
  joined.origin = origin;
  return joined;
}

}  // namespace coppice
