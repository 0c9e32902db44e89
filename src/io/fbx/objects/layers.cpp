#include "io/fbx/objects/layers.h"

#include <algorithm>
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
