#include "io/fbx/syntax/arrays.h"

#include <limits>
#include <memory>
#include <new>
#include <type_traits>

#include <fmt/core.h>
#include <zlib.h>

#include "coppice/core/progress.h"

namespace coppice::detail::fbx {
namespace {

using Bytes = std::span<const std::uint8_t>;

// A multiple of every number's size, which stays in the processor's cache.
constexpr std::size_t arrayPieceBytes = std::size_t{1} << 18;

template <class To, class From>
To convertNumber(From number) {
  if constexpr (std::is_floating_point_v<To> || (std::is_integral_v<From> && sizeof(From) <= 4)) {
    return static_cast<To>(number);
  } else {
    constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
    const auto real = static_cast<double>(number);
    return static_cast<To>(real >= -most && real <= most ? static_cast<std::int32_t>(real) : most);
  }
}

template <class From, class To>
To* convertPiece(Bytes piece, bool bigEndian, To* out) {
  const std::size_t count = piece.size() / sizeof(From);
  for (std::size_t index = 0; index < count; ++index) {
    out[index] = convertNumber<To>(readOrdered<From>(&piece[index * sizeof(From)], bigEndian));
  }
  return out + count;
}

}  // namespace

std::size_t bytesOfArrayType(char type) {
  if (type == 'b' || type == 'c') return 1;
  if (type == 'i' || type == 'f') return 4;
  return type == 'l' || type == 'd' ? 8 : 0;
}

Bytes ArrayReader::storedPiece(const PackedArray& array, std::size_t offset,
                               ByteBuffer& storage) const {
  checkCancelled();
  const std::size_t size = std::min(arrayPieceBytes, array.storedBytes - offset);
  if (!array.bytes.empty()) return Bytes(array.bytes).subspan(offset, size);
  const std::scoped_lock lock(fileMutex_);
  const Bytes piece = source_->content().piece(array.offset + offset, size);
  storage.assign(piece.begin(), piece.end());
  return storage;
}

template <class Take>
void ArrayReader::unpack(const Record& record, const Take& take) const {
  const PackedArray& array = *record.packed;
  ByteBuffer stored;
  if (!array.deflated) {
    for (std::size_t at = 0; at < array.storedBytes; at += arrayPieceBytes) {
      take(storedPiece(array, at, stored));
    }
    return;
  }
  z_stream stream{};
  if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> ender(&stream, inflateEnd);
  std::size_t left = array.count * bytesOfArrayType(array.type);
  ByteBuffer plain(std::min(left + 1, arrayPieceBytes));  // A spare byte shows an excess.
  std::size_t taken = 0;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = plain.data();
    stream.avail_out = static_cast<uInt>(plain.size());
    while (status == Z_OK && stream.avail_out > 0) {
      if (stream.avail_in == 0) {
        const Bytes piece = storedPiece(array, taken, stored);
        stream.next_in = const_cast<Bytef*>(piece.data());
        stream.avail_in = static_cast<uInt>(piece.size());
        taken += piece.size();
      }
      status = inflate(&stream, Z_NO_FLUSH);
    }
    const std::size_t size = plain.size() - stream.avail_out;
    if (status == Z_STREAM_END ? size != left : status != Z_OK || size > left) {
      source_->fail(fmt::format("byte {}", array.offset),
                    "the compressed numbers of " + quote(record.name) + " are damaged");
    }
    take(Bytes(plain).first(size));
    left -= size;
  }
}

template <class T>
void ArrayReader::read(const Record& record, std::span<T> numbers) const {
  if (numbers.empty()) return;
  if (!record.packed) {
    std::ranges::transform(record.array, numbers.begin(), convertNumber<T, double>);
    return;
  }
  const char type = record.packed->type;
  const auto convert = type == 'd'   ? convertPiece<double, T>
                       : type == 'f' ? convertPiece<float, T>
                       : type == 'l' ? convertPiece<std::int64_t, T>
                       : type == 'i' ? convertPiece<std::int32_t, T>
                                     : convertPiece<std::uint8_t, T>;
  T* next = numbers.data();
  unpack(record, [&](Bytes piece) { next = convert(piece, record.packed->bigEndian, next); });
}

template void ArrayReader::read(const Record&, std::span<float>) const;
template void ArrayReader::read(const Record&, std::span<double>) const;
template void ArrayReader::read(const Record&, std::span<std::uint32_t>) const;

}  // namespace coppice::detail::fbx
