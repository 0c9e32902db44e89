#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "coppice/geometry/mesh_data.h"

#include "io/mesh/polygons.h"
#include "io/ply/header.h"
#include "io/ply/kept_columns.h"

namespace coppice::detail::ply {

/// One record, as it was read. Keep one for many: it reuses its memory.
struct Record {
  std::array<double, static_cast<std::size_t>(Role::Unused) + 1> scalars{};
  std::vector<std::int64_t> indices{};
  std::vector<double> uvs{};
  /// Of the properties that are kept, in order. A list starts with its length.
  std::vector<NumberBits> kept{};

  double operator[](Role role) const { return scalars[static_cast<std::size_t>(role)]; }
};

template <class Values>
void readKeptProperty(const Property& property, Values& values, Record& record) {
  const std::size_t length = property.isList ? values.length(property) : 1;
  if (property.isList) record.kept.push_back(length);
  for (std::size_t index = 0; index < length; ++index)
    record.kept.push_back(values.bits(property.type));
  if (property.isList || property.role == Role::Unused) return;
  record.scalars[static_cast<std::size_t>(property.role)] =
      numberOfBits(record.kept.back(), property.type);
}

/// `Values` is text or binary. It has `number(type)`, `integer(type)`, `bits(type)` and
/// `length(property)`.
template <class Values>
void readRecord(const Element& element, Values& values, Record& record) {
  record.kept.clear();
  for (const Property& property : element.properties) {
    if (property.isKept) {
      readKeptProperty(property, values, record);
      continue;
    }
    if (!property.isList) {
      record.scalars[static_cast<std::size_t>(property.role)] = values.number(property.type);
      continue;
    }
    const std::size_t length = values.length(property);
    if (property.role == Role::Indices) {
      record.indices.resize(length);
      for (std::int64_t& index : record.indices) index = values.integer(property.type);
    } else if (property.role == Role::Uvs) {
      record.uvs.resize(length);
      for (double& coordinate : record.uvs) coordinate = values.number(property.type);
    } else {
      for (std::size_t index = 0; index < length; ++index) values.number(property.type);
    }
  }
}

/// What a run of records holds, or all of them. Each optional list is empty, or as long as the one
/// that it goes with. Colours are as the file gives them.
struct Records {
  std::vector<Vec3f> positions{};
  std::vector<Vec3f> normals{};
  std::vector<Rgba> colors{};
  std::vector<Vec2f> uvs{};
  KeptColumns kept{};
  bool roundedNumbers = false;

  std::vector<Triangle> triangles{};
  std::vector<Fan> fans{};
  std::vector<std::array<Vec2f, 3>> triangleUvs{};
  std::vector<Rgba> triangleColors{};
  std::vector<std::uint32_t> triangleTextures{};
  std::size_t shortFaces = 0;

  /// From strips, which have none of a face's attributes.
  std::vector<Triangle> stripTriangles{};

  std::vector<Segment> segments{};
  std::vector<Rgba> segmentColors{};

  /// Makes room for what the header states, which must have been checked against the file's size.
  void reserve(const Header& header);
  /// Leaves `later` empty, with its memory.
  void takeFrom(Records& later);
};

/// Puts records into `Records`.
class RecordSink {
 public:
  RecordSink(const Header& header, const Vec3& origin, Records& records);

  /// Throws an error without a place if an index is out of range.
  void add(const Element& element, const Record& record);

  /// For readers that skip the `Record` of a vertex or a face with nothing else to it. Indices must
  /// be below `vertexCount()`.
  void addPosition(const Vec3& position) { records_.positions.emplace_back(position - origin_); }
  void addTriangle(const Triangle& triangle) { records_.triangles.push_back(triangle); }
  void noteRoundedNumbers() { records_.roundedNumbers = true; }
  std::size_t vertexCount() const { return vertexCount_; }

 private:
  void addVertex(const Element& element, const Record& record);
  void addFace(const Element& element, const Record& record);
  void addStrips(const Record& record);
  void addEdge(const Element& element, const Record& record);
  std::uint32_t vertexAt(std::int64_t index) const;

  std::size_t vertexCount_;
  Vec3 origin_;
  Records& records_;
  std::vector<Vec2f> cornerUvs_;
};

/// A Gaussian splat's mean colour, from the first of its spherical harmonics.
Rgba splatColorOf(const Vec3& coefficients);

/// These fail, or warn, if the data does not agree with the header. Positions are relative to
/// `origin`. They warn only if that is zero, as it is the first time.
Records readText(Source& source, FileBytes& content, const Header& header, const Vec3& origin);
Records readBinary(Source& source, const Header& header, const Vec3& origin);

/// For data that stops after `present` of an element's records.
[[noreturn]] void failAsTruncated(const Source& source, const Element& element,
                                  std::size_t present);
/// For an element with `present` records, which is not what the header states.
void warnOfCount(Source& source, const Element& element, std::size_t present);

}  // namespace coppice::detail::ply
