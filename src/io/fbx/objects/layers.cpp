#include "io/fbx/objects/layers.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "coppice/geometry/indices.h"

namespace coppice::detail::fbx {
namespace {

using Indices = Array<std::uint32_t>;

const std::string& mappingOf(const Record& layer) {
  return layer.child("MappingInformationType").field(0).text;
}

bool areAllBelow(std::span<const std::uint32_t> indices, std::size_t count) {
  std::uint32_t highest = 0;
  for (const std::uint32_t index : indices) highest = std::max(highest, index);
  return highest < count;
}

/// Which of a layer's `entries` each corner has. Empty if it is the one of its own number.
std::optional<Indices> entriesOfCorners(const std::string& mapping, std::size_t entries,
                                        const imported::Faces& faces) {
  const std::size_t corners = faces.points.size();
  // Some exporters say the second where they mean the first.
  if (mapping == "ByPolygonVertex" || (mapping == "ByPolygon" && entries == corners)) {
    return entries >= corners ? std::optional(Indices()) : std::nullopt;
  }
  Indices indices;
  if (mapping.starts_with("ByVert") || mapping == "ByControlPoint") {
    indices = faces.points;
  } else if (mapping == "AllSame") {
    indices = std::vector<std::uint32_t>(corners);
  } else if (mapping == "ByPolygon") {
    std::vector<std::uint32_t>& ofFace = indices.edit();
    ofFace.reserve(corners);
    for (std::uint32_t face = 0; face + 1 < faces.starts.size(); ++face) {
      ofFace.resize(faces.starts[face + 1], face);
    }
  } else {
    return std::nullopt;
  }
  return areAllBelow(indices, entries) ? std::optional(indices) : std::nullopt;
}

/// A polygon's edge, from one corner to the next.
struct FaceSide {
  std::pair<std::uint32_t, std::uint32_t> points;   ///< The lower first.
  std::pair<std::uint32_t, std::uint32_t> corners;  ///< At those points.
  std::uint32_t mask;

  auto operator<=>(const FaceSide&) const = default;
};

/// For each corner, the smoothing groups of its face, or whether the edge that it starts is soft.
std::vector<std::uint32_t> smoothingOfCorners(const Document& document, const Element& geometry,
                                              const imported::Faces& faces) {
  const Record& layer = geometry.record->child("LayerElementSmoothing");
  const auto values = document.array<std::uint32_t>(layer.child("Smoothing"));
  std::vector<std::uint32_t> masks(faces.points.size());
  if (mappingOf(layer) == "ByEdge") {
    const auto edges = document.array<std::uint32_t>(geometry.record->child("Edges"));
    for (std::size_t edge = 0; edge < std::min(edges.size(), values.size()); ++edge) {
      if (edges[edge] < masks.size()) masks[edges[edge]] = values[edge];
    }
  } else if (const auto entries = entriesOfCorners(mappingOf(layer), values.size(), faces)) {
    for (std::size_t corner = 0; corner < masks.size(); ++corner) {
      masks[corner] = values[entries->empty() ? corner : (*entries)[corner]];
    }
  }
  return masks;
}

/// For each corner, the one that stands for all that soft edges join it to.
std::vector<std::uint32_t> joinSoftCorners(std::vector<FaceSide> sides, bool byEdge) {
  std::vector<std::uint32_t> leaders(sides.size());
  std::iota(leaders.begin(), leaders.end(), 0U);
  const auto leaderOf = [&](std::uint32_t corner) {
    while (leaders[corner] != corner) corner = leaders[corner] = leaders[leaders[corner]];
    return corner;
  };
  const auto join = [&](std::uint32_t corner, std::uint32_t other) {
    const std::uint32_t leader = leaderOf(other);
    leaders[leaderOf(corner)] = leader;
  };
  std::ranges::sort(sides);
  for (std::size_t index = 1; index < sides.size(); ++index) {
    const FaceSide& side = sides[index];
    const FaceSide& other = sides[index - 1];
    // An edge is listed for only one of its faces.
    const std::uint32_t shared = byEdge ? side.mask | other.mask : side.mask & other.mask;
    if (side.points != other.points || shared == 0) continue;
    join(side.corners.first, other.corners.first);
    join(side.corners.second, other.corners.second);
  }
  for (std::uint32_t corner = 0; corner < leaders.size(); ++corner)
    leaders[corner] = leaderOf(corner);
  return leaders;
}

}  // namespace

std::vector<const Record*> layersOf(const Element& geometry, const char* kind, const char* values) {
  std::vector<const Record*> layers;
  for (const Record& layer : geometry.record->children) {
    if (layer.name == kind && layer.child(values).arraySize() > 0) layers.push_back(&layer);
  }
  return layers;
}

template <class T>
imported::CornerValues<T> mapToCorners(const Document& document, Layer<T> layer,
                                       const imported::Faces& faces, const T& missing) {
  document.reserve(*layer.record, faces.points.size(), sizeof(std::uint32_t));
  const bool direct = layer.indices.empty() ||
                      layer.record->child("ReferenceInformationType").field(0).text == "Direct";
  std::optional<Indices> entries = entriesOfCorners(
      mappingOf(*layer.record), direct ? layer.values.size() : layer.indices.size(), faces);
  if (!entries) return {};
  if (direct) return {std::move(layer.values), std::move(*entries)};

  std::vector<std::uint32_t> indices = std::move(entries->edit());
  for (std::uint32_t& index : indices) index = layer.indices[index];
  if (indices.empty()) indices = std::move(layer.indices);
  indices.resize(faces.points.size());
  if (!areAllBelow(indices, layer.values.size())) {
    const auto count = static_cast<std::uint32_t>(layer.values.size());
    for (std::uint32_t& index : indices) {
      if (index != noIndex && index >= count) return {};
      index = std::min(index, count);
    }
    layer.values.push_back(missing);
  }
  return {std::move(layer.values), std::move(indices)};
}

template imported::CornerValues<Vec2f> mapToCorners(const Document&, Layer<Vec2f>,
                                                    const imported::Faces&, const Vec2f&);
template imported::CornerValues<Vec3f> mapToCorners(const Document&, Layer<Vec3f>,
                                                    const imported::Faces&, const Vec3f&);
template imported::CornerValues<Rgba> mapToCorners(const Document&, Layer<Rgba>,
                                                   const imported::Faces&, const Rgba&);

imported::CornerValues<Vec3f> normalsFromSmoothing(const Document& document,
                                                   const Element& geometry,
                                                   std::span<const Vec3f> positions,
                                                   const imported::Faces& faces) {
  const Record& layer = geometry.record->child("LayerElementSmoothing");
  if (layer.child("Smoothing").arraySize() == 0) return {};
  document.reserve(layer, faces.points.size(), 64);
  const std::vector<std::uint32_t> masks = smoothingOfCorners(document, geometry, faces);
  if (areAllBelow(masks, 1)) return {};

  std::vector<FaceSide> sides;
  std::vector<Vec3f> normals;
  for (std::size_t face = 0; face + 1 < faces.starts.size(); ++face) {
    const std::uint32_t first = faces.starts[face];
    const std::uint32_t end = faces.starts[face + 1];
    const auto arm = [&](std::uint32_t corner) {
      return Vec3(positions[faces.points[corner]]) - Vec3(positions[faces.points[first]]);
    };
    Vec3 area(0);
    for (std::uint32_t corner = first; corner < end; ++corner) {
      std::pair corners(corner, corner + 1 < end ? corner + 1 : first);
      area += glm::cross(arm(corners.first), arm(corners.second));
      if (faces.points[corner] > faces.points[corners.second])
        std::swap(corners.first, corners.second);
      sides.push_back(
          {{faces.points[corners.first], faces.points[corners.second]}, corners, masks[corner]});
    }
    normals.resize(end, Vec3f(area));
  }
  std::vector<std::uint32_t> leaders =
      joinSoftCorners(std::move(sides), mappingOf(layer) == "ByEdge");
  for (std::size_t corner = 0; corner < leaders.size(); ++corner) {
    if (leaders[corner] != corner) normals[leaders[corner]] += normals[corner];
  }
  return {std::move(normals), std::move(leaders)};
}

std::vector<MaterialGroup> groupByMaterial(const Document& document, const Element& geometry,
                                           std::size_t faceCount, std::size_t materialCount) {
  const Record& layer = geometry.record->child("LayerElementMaterial");
  if (materialCount < 2 || layer.child("Materials").arraySize() == 0) return {MaterialGroup()};
  std::vector<std::uint32_t> slots = document.array<std::uint32_t>(layer.child("Materials"));
  for (std::uint32_t& slot : slots) slot = slot < materialCount ? slot : 0;
  if (mappingOf(layer) == "AllSame" || std::ranges::count(slots, slots[0]) == std::ssize(slots)) {
    return {MaterialGroup{slots[0]}};
  }
  document.reserve(layer, faceCount, sizeof(std::uint32_t));
  std::vector<MaterialGroup> groups;
  std::vector<std::uint32_t> groupOfSlot(materialCount, noIndex);
  for (std::uint32_t face = 0; face < faceCount; ++face) {
    const std::uint32_t slot = face < slots.size() ? slots[face] : slots.back();
    if (groupOfSlot[slot] == noIndex) {
      groupOfSlot[slot] = static_cast<std::uint32_t>(groups.size());
      groups.push_back({slot});
    }
    groups[groupOfSlot[slot]].faces.push_back(face);
  }
  return groups;
}

}  // namespace coppice::detail::fbx
