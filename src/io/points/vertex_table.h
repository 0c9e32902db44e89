#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "io/common/bytes.h"
#include "io/points/cloud_decoder.h"
#include "io/saving/flat_scene.h"

namespace coppice::detail {

/// How PLY and PCD differ in the record of a vertex.
struct VertexStyle {
  /// The names of the format's own fields, which a property therefore cannot have.
  std::vector<std::string> normalNames{};
  std::vector<std::string> colorNames{};
  /// Empty if it has no texture coordinates.
  std::vector<std::string> uvNames{};
  bool blueFirst = false;
  /// Whether a property of several components starts with their number, in 32 bits.
  bool listLengths = false;
};

/// The one list of vertices that a PLY or PCD file has, in which all items get the same fields:
/// position, normal, colour, texture coordinates and properties, in that order.
class VertexTable {
 public:
  /// Works out the fields from the whole scene, and warns of what they cannot hold.
  VertexTable(Destination& destination, FlatScene& scene, VertexStyle style);

  bool hasPoints() const { return hasPoints_; }
  bool hasMeshesOrLines() const { return hasOthers_; }
  bool hasNormals() const { return someHaveNormals_ && allHaveNormals_; }
  bool hasColors() const { return hasColors_; }
  bool hasAlpha() const { return hasAlpha_; }
  bool hasUvs() const { return hasUvs_; }
  /// Their names are single words, and distinct.
  const std::vector<PointField>& properties() const { return properties_; }

  struct Elements {
    Array<Triangle> triangles{};
    Array<Segment> segments{};
  };
  /// Adds an item's vertices, and gives what joins them, counting from its own first vertex.
  Elements add(const PlacedItem& placed);

  std::size_t size() const { return size_; }
  const ByteBuffer& records() const { return records_; }

 private:
  void noteAttributes(const PlacedItem& placed);
  /// Says whether they include normals.
  bool noteProperties(const PointSet& points);
  void nameProperties();
  std::size_t bytesOfRecord() const;
  std::array<std::uint8_t, 4> colorBytes(const Rgba& color) const;
  void addRecords(const MeshData& mesh, std::span<const PointProperty> properties,
                  const PlacedItem& placed);

  FlatScene& scene_;
  VertexStyle style_;
  bool someHaveNormals_ = false;
  bool allHaveNormals_ = true;
  bool hasColors_ = false;
  bool hasAlpha_ = false;
  bool hasUvs_ = false;
  bool hasPoints_ = false;
  bool hasOthers_ = false;
  std::vector<PointField> properties_;
  /// By a property's own name and its number of components.
  std::map<std::pair<std::string, std::size_t>, std::size_t> indexOfProperty_;
  std::size_t size_ = 0;
  ByteBuffer records_;
};

}  // namespace coppice::detail
