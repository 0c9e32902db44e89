#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "io/common/number_arrays.h"
#include "io/loading/source.h"
#include "io/points/cloud.h"

namespace coppice::detail {

/// What a field means to Coppice. Those that come in threes are in order.
enum class FieldRole {
  // clang-format off
  X, Y, Z, NormalX, NormalY, NormalZ,
  Red, Green, Blue, Alpha,  ///< An sRGB byte each.
  Rgb, Rgba,                ///< The bytes blue, green, red and alpha.
  Property, Padding,
  // clang-format on
};

/// A part of the record that a file has for each point. Its numbers are little-endian.
struct PointField {
  std::string name{};
  NumberType type = NumberType::Float;
  std::size_t count = 1;
  FieldRole role = FieldRole::Property;

  std::size_t bytes() const { return count * bytesPerNumber(type); }
};

std::size_t bytesPerRecord(std::span<const PointField> fields);

/// Turns binary fields into a cloud, a run of points at a time, so that no file is held whole.
class CloudDecoder {
 public:
  /// Positions are relative to `origin`.
  CloudDecoder(std::vector<PointField> fields, const Vec3& origin);

  /// Makes room, for a count that was checked against the size of the file. Fails if the cloud
  /// would pass the limits.
  void reserve(Source& source, std::size_t count);
  /// Adds points, to be filled by the next two, and gives the number of the first.
  std::size_t grow(std::size_t count);

  /// Threads may call these at once, for different points. `bytes` holds whole records.
  void decodeRecords(std::size_t first, std::span<const std::uint8_t> bytes);
  /// The same for one field, whose values lie side by side.
  void decodeColumn(std::size_t field, std::size_t first, std::span<const std::uint8_t> bytes);

  /// Reserves, adds and decodes `count` records, which the source must have from `offset` on.
  void readRecords(Source& source, std::size_t offset, std::size_t count);

  Cloud finish() &&;

 private:
  /// Where one field of some points lies.
  struct Run {
    const std::uint8_t* bytes;
    std::size_t stride;
    std::size_t count;
  };

  void decode(std::size_t field, std::size_t first, const Run& run);

  std::vector<PointField> fields_;
  Vec3 origin_;
  std::size_t recordBytes_;
  /// For each field that goes to a property, its index.
  std::vector<std::size_t> propertyOf_;
  bool hasColors_ = false;
  bool hasAlpha_ = false;
  Cloud cloud_;
};

}  // namespace coppice::detail
