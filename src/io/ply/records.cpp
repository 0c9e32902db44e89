#include "io/ply/records.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "io/mesh/attributes.h"

namespace coppice::detail::ply {
namespace {

Rgba colorOf(const Element& element, const Record& record) {
  return {colorChannel(record[Role::Red]), colorChannel(record[Role::Green]),
          colorChannel(record[Role::Blue]),
          element.has(Role::Alpha) ? colorChannel(record[Role::Alpha]) : absentChannel};
}

template <class T>
void moveToEnd(std::vector<T>& from, std::vector<T>& to) {
  to.insert(to.end(), from.begin(), from.end());
  from.clear();
}

[[noreturn]] void throwBadIndex(double index, std::size_t vertices) {
  throw Error(
      fmt::format("has the index {}, but there are {} vertices, counted from 0", index, vertices));
}

}  // namespace

Rgba splatColorOf(const Vec3& coefficients) {
  const auto channel = [&](int index) {
    return std::min(colorChannel(0.5 + 0.28209479177387814 * coefficients[index]), 1.0F);
  };
  return {channel(0), channel(1), channel(2), absentChannel};
}

void Records::reserve(const Header& header) {
  if (const Element* vertex = header.find(ElementKind::Vertex)) {
    reserveDensely(positions, vertex->count);
    if (vertex->has(Role::NormalZ)) reserveDensely(normals, vertex->count);
    if (vertex->hasColor()) reserveDensely(colors, vertex->count);
    if (vertex->has(Role::V)) reserveDensely(uvs, vertex->count);
    kept.reserve(*vertex);
  }
  if (const Element* face = header.find(ElementKind::Face)) reserveDensely(triangles, face->count);
}

void Records::takeFrom(Records& later) {
  for (Fan& fan : later.fans) fan.first += triangles.size();
  moveToEnd(later.positions, positions);
  moveToEnd(later.normals, normals);
  moveToEnd(later.colors, colors);
  moveToEnd(later.uvs, uvs);
  kept.takeFrom(later.kept);
  roundedNumbers |= later.roundedNumbers;
  moveToEnd(later.triangles, triangles);
  moveToEnd(later.fans, fans);
  moveToEnd(later.triangleUvs, triangleUvs);
  moveToEnd(later.triangleColors, triangleColors);
  moveToEnd(later.triangleTextures, triangleTextures);
  moveToEnd(later.stripTriangles, stripTriangles);
  moveToEnd(later.segments, segments);
  moveToEnd(later.segmentColors, segmentColors);
  shortFaces += std::exchange(later.shortFaces, 0);
}

RecordSink::RecordSink(const Header& header, const Vec3& origin, Records& records)
    : origin_(origin), records_(records) {
  const Element* vertex = header.find(ElementKind::Vertex);
  vertexCount_ = vertex ? std::min<std::size_t>(vertex->count, noIndex) : 0;
}

void RecordSink::add(const Element& element, const Record& record) {
  switch (element.kind) {
    case ElementKind::Vertex:
      addVertex(element, record);
      break;
    case ElementKind::Face:
      addFace(element, record);
      break;
    case ElementKind::Strips:
      addStrips(record);
      break;
    case ElementKind::Edge:
      addEdge(element, record);
      break;
    case ElementKind::Unused:
      break;
  }
}

void RecordSink::addVertex(const Element& element, const Record& record) {
  const double z = element.has(Role::Z) ? record[Role::Z] : 0;
  addPosition({record[Role::X], record[Role::Y], z});
  if (element.has(Role::NormalX) && element.has(Role::NormalY) && element.has(Role::NormalZ)) {
    records_.normals.emplace_back(record[Role::NormalX], record[Role::NormalY],
                                  record[Role::NormalZ]);
  }
  if (element.hasColor()) {
    records_.colors.push_back(colorOf(element, record));
  } else if (element.has(Role::SplatBlue)) {
    records_.colors.push_back(
        splatColorOf({record[Role::SplatRed], record[Role::SplatGreen], record[Role::SplatBlue]}));
  }
  if (element.has(Role::U) && element.has(Role::V)) {
    records_.uvs.push_back(flippedUv(record[Role::U], record[Role::V]));
  }
  if (!record.kept.empty()) records_.kept.add(element, record.kept);
}

void RecordSink::addFace(const Element& element, const Record& record) {
  const std::vector<std::int64_t>& indices = record.indices;
  if (indices.size() < 3) {
    ++records_.shortFaces;
    return;
  }
  if (indices.size() > 3) records_.fans.push_back({records_.triangles.size(), indices.size() - 2});
  for (std::size_t last = 2; last < indices.size(); ++last) {
    records_.triangles.push_back(
        {vertexAt(indices[0]), vertexAt(indices[last - 1]), vertexAt(indices[last])});
  }
  const std::size_t total = records_.triangles.size();
  if (element.hasColor()) records_.triangleColors.resize(total, colorOf(element, record));
  if (element.has(Role::Texture)) {
    const double number = record[Role::Texture];
    records_.triangleTextures.resize(
        total, number >= 0 && number < noIndex ? static_cast<std::uint32_t>(number) : noIndex);
  }
  if (!element.has(Role::Uvs)) return;
  // A face without a texture has an empty list.
  if (!record.uvs.empty() && record.uvs.size() != 2 * indices.size()) {
    throw Error(fmt::format("has {} corners, but {} numbers in its texcoord", indices.size(),
                            record.uvs.size()));
  }
  cornerUvs_.assign(indices.size(), Vec2f(0));
  for (std::size_t corner = 0; 2 * corner < record.uvs.size(); ++corner) {
    cornerUvs_[corner] = flippedUv(record.uvs[2 * corner], record.uvs[2 * corner + 1]);
  }
  appendFan(records_.triangleUvs, cornerUvs_);
}

/// −1 starts a new strip. Triangles that repeat a vertex only join strips.
void RecordSink::addStrips(const Record& record) {
  std::size_t length = 0;
  Triangle recent{};
  for (const std::int64_t index : record.indices) {
    if (index == -1 || index == noIndex) {
      length = 0;
      continue;
    }
    recent = {recent[1], recent[2], vertexAt(index)};
    const auto [a, b, c] = recent;
    if (++length < 3 || a == b || b == c || a == c) continue;
    records_.stripTriangles.push_back(length % 2 == 1 ? recent : Triangle{b, a, c});
  }
}

void RecordSink::addEdge(const Element& element, const Record& record) {
  if (element.has(Role::Indices)) {
    for (std::size_t last = 1; last < record.indices.size(); ++last) {
      records_.segments.push_back(
          {vertexAt(record.indices[last - 1]), vertexAt(record.indices[last])});
    }
  } else {
    const auto end = [&](Role role) {
      if (!(std::abs(record[role]) < noIndex)) throwBadIndex(record[role], vertexCount_);
      return vertexAt(static_cast<std::int64_t>(record[role]));
    };
    records_.segments.push_back({end(Role::From), end(Role::To)});
  }
  if (element.hasColor()) {
    records_.segmentColors.resize(records_.segments.size(), colorOf(element, record));
  }
}

std::uint32_t RecordSink::vertexAt(std::int64_t index) const {
  if (static_cast<std::uint64_t>(index) >= vertexCount_) {
    throwBadIndex(static_cast<double>(index), vertexCount_);
  }
  return static_cast<std::uint32_t>(index);
}

void failAsTruncated(const Source& source, const Element& element, std::size_t present) {
  source.fail(fmt::format("element {}", quote(element.name)),
              fmt::format("is truncated: the file ends after {} of the {} that the header states",
                          present, element.count));
}

void warnOfCount(Source& source, const Element& element, std::size_t present) {
  source.warn(fmt::format("element {}", quote(element.name)),
              fmt::format("the header states {}, but the file has {}", element.count, present));
}

}  // namespace coppice::detail::ply
