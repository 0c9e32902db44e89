#include "io/ply/shapes.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <map>

#include <fmt/core.h>

#include "coppice/core/parallel.h"
#include "coppice/scene/shape.h"
#include "coppice/scene/vertex_sets.h"

#include "geometry/mesh/vertex_groups.h"
#include "io/common/bytes.h"
#include "io/loading/image_queue.h"
#include "io/mesh/attributes.h"

namespace coppice::detail::ply {
namespace {

void decodeColorsOf(const Header& header, ElementKind kind, std::vector<Rgba>& colors) {
  if (!colors.empty()) decodeColors(colors, header.find(kind)->isWhole(Role::Red));
}

bool isOneColor(const std::vector<Rgba>& colors) {
  return std::ranges::adjacent_find(colors, std::not_equal_to()) == colors.end();
}

template <class Elements>
void checkFinite(const Source& source, const std::vector<Vec3f>& positions,
                 const Elements& elements) {
  for (const auto& element : elements) {
    for (const std::uint32_t vertex : element) {
      if (isFinite(positions[vertex])) continue;
      source.fail(fmt::format("vertex {}", vertex), "has a coordinate that is not a finite number");
    }
  }
}

Cloud takeCloud(Source& source, Records& records) {
  Cloud cloud{std::move(records.positions), std::move(records.colors)};
  if (!records.normals.empty()) {
    cloud.properties.push_back({"normal", Array<float>(), 3});
    appendNumbers(cloud.properties[0].values, rawBytes(std::exchange(records.normals, {})));
  }
  std::move(records.kept).moveTo(cloud.properties, source);
  if (records.roundedNumbers) {
    source.warn({}, roundedNumbersWarning);
    source.protectOriginal();
  }
  return cloud;
}

LineData makeLines(Records& records) {
  if (records.segmentColors.empty()) {
    const std::vector<std::uint32_t> used = renumber(records.segments);
    return {gathered(records.positions, used), std::move(records.segments),
            gathered(records.colors, used)};
  }
  std::vector<Vec3f> positions;
  std::vector<Rgba> colors;
  for (std::size_t index = 0; index < records.segments.size(); ++index) {
    for (std::uint32_t& vertex : records.segments[index]) {
      positions.push_back(records.positions[vertex]);
      colors.push_back(records.segmentColors[index]);
      vertex = static_cast<std::uint32_t>(positions.size() - 1);
    }
  }
  return {std::move(positions), std::move(records.segments), std::move(colors)};
}

void finishTriangles(Records& records) {
  parallelFor(records.fans.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    FanRetriangulator triangulator(records.positions);
    for (const Fan& fan : std::span(records.fans).subspan(begin, end - begin)) {
      triangulator.plan(records.triangles, fan, std::identity());
      triangulator.cut(records.triangles);
      if (!records.triangleUvs.empty()) triangulator.cut(records.triangleUvs);
    }
  });
  records.triangles.insert(records.triangles.end(), records.stripTriangles.begin(),
                           records.stripTriangles.end());
}

/// Moves the faces' coordinates and colours to the vertices, which are split where those differ.
void applyFaceAttributes(const Records& records, MeshData& mesh) {
  const auto& uvs = records.triangleUvs;
  const auto& colors = records.triangleColors;
  if (uvs.empty() && colors.empty()) return;
  struct Attributes {
    Vec2f uv;
    Rgba color;
  };
  Numbering<6> distinct(0);
  std::vector<std::uint32_t> groups(3 * mesh.triangles.size());
  for (std::size_t corner = 0; corner < groups.size(); ++corner) {
    const std::size_t triangle = corner / 3;
    groups[corner] = distinct.numberOf(std::bit_cast<Numbering<6>::Key>(
        Attributes{triangle < uvs.size() ? uvs[triangle][corner % 3] : Vec2f(0),
                   triangle < colors.size() ? colors[triangle] : Rgba(1)}));
  }
  std::vector<Vec2f> vertexUvs;
  std::vector<Rgba> vertexColors;
  for (const std::uint32_t group : splitVertices(mesh, groups)) {
    const auto own = std::bit_cast<Attributes>(distinct.keys()[group == noIndex ? 0 : group]);
    if (!uvs.empty()) vertexUvs.push_back(own.uv);
    if (!colors.empty()) vertexColors.push_back(own.color);
  }
  if (!uvs.empty()) mesh.uv0 = std::move(vertexUvs);
  if (!colors.empty()) mesh.colors = std::move(vertexColors);
}

MeshData makeMesh(Source& source, Records& records) {
  finishTriangles(records);
  // MeshLab writes both kinds of colour, whichever was painted.
  if (!records.colors.empty() &&
      (!isOneColor(records.colors) || isOneColor(records.triangleColors))) {
    if (!isOneColor(records.triangleColors)) source.noteUnread("the colours of the faces");
    records.triangleColors = {};
  }
  MeshData mesh{.positions = std::move(records.positions),
                .triangles = std::move(records.triangles),
                .normals = std::move(records.normals),
                .colors = std::move(records.colors),
                .uv0 = std::move(records.uvs)};
  repairNormals(mesh);
  applyFaceAttributes(records, mesh);
  return mesh;
}

std::map<std::uint32_t, MeshData> splitByTexture(MeshData mesh,
                                                 std::span<const std::uint32_t> textures) {
  if (std::ranges::adjacent_find(textures, std::not_equal_to()) == textures.end()) {
    return {{textures.empty() ? 0 : textures[0], std::move(mesh)}};
  }
  std::map<std::uint32_t, MeshData> submeshes;
  for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
    submeshes[index < textures.size() ? textures[index] : 0].triangles.edit().push_back(
        mesh.triangles[index]);
  }
  for (auto& [texture, submesh] : submeshes) {
    const std::vector<std::uint32_t> used = renumber(submesh.triangles.edit());
    submesh = withVertices(mesh, used, std::move(submesh.triangles.edit()));
  }
  return submeshes;
}

void addMeshes(Source& source, const Header& header, Records& records, Group& parent) {
  // A number that names no texture is no reason for a shape of its own.
  for (std::uint32_t& texture : records.triangleTextures) {
    if (texture >= header.textures.size()) texture = noIndex;
  }
  ImageQueue queue;
  for (auto& [texture, mesh] :
       splitByTexture(makeMesh(source, records), records.triangleTextures)) {
    std::shared_ptr<Material> material;
    if (texture < header.textures.size() && !mesh.uv0.empty()) {
      const auto& [name, place] = header.textures[texture];
      if (const auto file = source.findFile(name, place)) {
        material = make<PhongMaterial>();
        material->setTexture(TextureSlot::BaseColor,
                             make<Texture>(queue.fromFile(source, *file, place)));
      }
    }
    parent.add<Shape>(std::move(mesh), std::move(material));
  }
  queue.decodeAll(source, 0.9);
}

}  // namespace

void addCloud(Source& source, Cloud cloud, Group& parent) {
  const std::size_t stated = cloud.positions.size();
  const std::shared_ptr<PointSet> points = makePointSet(std::move(cloud));
  if (const std::size_t dropped = stated - points->positions().size(); dropped > 0) {
    source.warn({}, fmt::format("{} points are not finite, and are left out", dropped));
    source.protectOriginal();
  }
  parent.addChild(points);
}

void addShapes(Source& source, const Header& header, Records records, Group& parent) {
  decodeColorsOf(header, ElementKind::Vertex, records.colors);
  decodeColorsOf(header, ElementKind::Face, records.triangleColors);
  decodeColorsOf(header, ElementKind::Edge, records.segmentColors);
  if (records.shortFaces > 0) {
    source.warn({},
                fmt::format("{} faces have too few corners, and are left out", records.shortFaces));
  }
  const bool hasFaces = !records.triangles.empty() || !records.stripTriangles.empty();
  if (records.positions.empty()) {
    source.warn({}, "has no vertices");
  } else if (!hasFaces && records.segments.empty()) {
    if (!header.isCloud() && !records.uvs.empty())
      source.noteUnread("the texture coordinates of points");
    addCloud(source, takeCloud(source, records), parent);
    return;
  } else if (header.isCloud()) {
    noteUnreadProperties(source, *header.find(ElementKind::Vertex), false);
  }
  if (!hasFaces && !records.normals.empty()) source.noteUnread("the normals of lines");
  if (!hasFaces && !records.uvs.empty()) source.noteUnread("the texture coordinates of lines");
  if (!std::ranges::all_of(records.positions, isFinite<Vec3f>)) {
    checkFinite(source, records.positions, records.triangles);
    checkFinite(source, records.positions, records.stripTriangles);
    checkFinite(source, records.positions, records.segments);
  }
  const auto lines = records.segments.empty() ? nullptr : make<LineSet>(makeLines(records));
  if (hasFaces) addMeshes(source, header, records, parent);
  if (lines) parent.addChild(lines);
}

}  // namespace coppice::detail::ply
