#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>

#include "io/common/bytes.h"
#include "io/fbx/syntax/record.h"

namespace coppice::detail::fbx {

template <class T>
T readOrdered(const std::uint8_t* bytes, bool bigEndian) {
  if (!bigEndian) return readRaw<T>(bytes);
  std::array<std::uint8_t, sizeof(T)> reversed{};
  std::reverse_copy(bytes, bytes + sizeof(T), reversed.begin());
  return std::bit_cast<T>(reversed);
}

/// The bytes of one number of a binary array, or 0 if there is no such type.
std::size_t bytesOfArrayType(char type);

/// Unpacks arrays, on any number of threads at once. A binary one is inflated and converted a piece
/// at a time, so neither the file nor its doubles are ever held whole.
class ArrayReader {
 public:
  explicit ArrayReader(Source& source) : source_(&source) {}

  /// Fills `numbers`, which has the array's size. `T` is `float`, `double` or `std::uint32_t`. The
  /// last takes negative numbers in two's complement, and those that do not fit as 2³¹ − 1.
  template <class T>
  void read(const Record& record, std::span<T> numbers) const;

 private:
  /// Calls `take` with one piece of the array's plain bytes after another.
  template <class Take>
  void unpack(const Record& record, const Take& take) const;
  std::span<const std::uint8_t> storedPiece(const PackedArray& array, std::size_t offset,
                                            ByteBuffer& storage) const;

  Source* source_;
  mutable std::mutex fileMutex_;
};

}  // namespace coppice::detail::fbx
