#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/loading/source.h"

namespace coppice::detail::fbx {

/// A number has both of its forms.
struct Field {
  std::int64_t integer = 0;
  double number = 0;
  std::string text{};
};

/// An array as a binary file stores it: see `ArrayReader`.
struct PackedArray {
  char type = 0;
  bool deflated = false;
  bool bigEndian = false;
  std::size_t count = 0;
  std::size_t offset = 0;  ///< In the file.
  std::size_t storedBytes = 0;
  std::vector<std::uint8_t> bytes{};  ///< Empty for a large array, which is left in the file.
};

/// What both kinds of file are made of. A child or a field that is missing reads as an empty one.
struct Record {
  std::string name{};
  std::vector<Field> fields{};
  std::vector<double> array{};                  ///< Of a text file.
  std::unique_ptr<const PackedArray> packed{};  ///< Of a binary file.
  std::vector<Record> children{};
  std::size_t position = 0;  ///< Its line, or in a binary file its byte.

  bool exists() const { return !name.empty(); }
  std::size_t arraySize() const { return packed ? packed->count : array.size(); }
  const Record& child(std::string_view childName) const;
  const Field& field(std::size_t index) const;
};

/// Real files nest four deep.
inline constexpr int deepestRecord = 32;

Field numberField(double number);

bool isBinary(std::span<const std::uint8_t> bytes);

/// These give a record whose children are the file's.
Record parseBinary(Source& source);
Record parseText(Source& source);

}  // namespace coppice::detail::fbx
