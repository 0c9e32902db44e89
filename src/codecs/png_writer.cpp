// libpng tries five filters on each row and compresses with zlib, which takes longer than rendering
// the picture does. One filter and libdeflate's quickest level give a file about a tenth larger.

#include "codecs/png_writer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <new>
#include <string>

#include <libdeflate.h>

#include "codecs/codecs.h"
#include "codecs/content_tag.h"
#include "core/text/text.h"

namespace coppice::detail {
namespace {

using PngBytes = std::vector<std::uint8_t>;

void appendBigEndian(PngBytes& bytes, std::uint32_t number) {
  for (const int shift : {24, 16, 8, 0})
    bytes.push_back(static_cast<std::uint8_t>(number >> shift));
}

void appendPngChunk(PngBytes& file, std::string_view type, std::span<const std::uint8_t> data) {
  appendBigEndian(file, static_cast<std::uint32_t>(data.size()));
  const std::size_t start = file.size();
  file.insert(file.end(), type.begin(), type.end());
  file.insert(file.end(), data.begin(), data.end());
  appendBigEndian(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

PngBytes pngFile(Size size, int channels, int bits, const std::string& tag,
                 std::span<const std::uint8_t> compressed) {
  constexpr std::array<std::uint8_t, 4> colorTypes{0, 4, 2, 6};
  PngBytes header;
  appendBigEndian(header, size.width);
  appendBigEndian(header, size.height);
  header.push_back(static_cast<std::uint8_t>(bits));
  header.push_back(colorTypes[channels - 1]);
  header.resize(13);

  PngBytes file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  file.reserve(compressed.size() + 128);
  appendPngChunk(file, "IHDR", header);
  if (!tag.empty()) appendPngChunk(file, "tEXt", asBytes(std::string(contentKey) + '\0' + tag));
  while (!compressed.empty()) {
    const std::size_t count = std::min<std::size_t>(compressed.size(), 1 << 20);
    appendPngChunk(file, "IDAT", compressed.first(count));
    compressed = compressed.subspan(count);
  }
  appendPngChunk(file, "IEND", {});
  return file;
}

/// PNG's filter "Up": each byte less the one above it. Words are big-endian.
template <class Sample>
void filterRowsUp(std::span<const Sample> samples, std::size_t rowLength, std::uint8_t* to) {
  const std::vector<Sample> zeros(rowLength);
  const Sample* above = zeros.data();
  for (std::size_t first = 0; first < samples.size(); first += rowLength) {
    const Sample* row = &samples[first];
    *to++ = 2;
    for (std::size_t index = 0; index < rowLength; ++index) {
      if constexpr (sizeof(Sample) == 2) {
        *to++ = static_cast<std::uint8_t>((row[index] >> 8) - (above[index] >> 8));
      }
      *to++ = static_cast<std::uint8_t>(row[index] - above[index]);
    }
    above = row;
  }
}

/// A zlib stream (RFC 1950) of runs of equal bytes, in one block with the fixed codes of RFC 1951.
class RunDeflater {
 public:
  RunDeflater() { put(0b011, 3); }

  /// `byte` is 0 or 255.
  void add(std::uint8_t byte, std::uint64_t count) {
    if (count == 0) return;
    addToChecksum(byte, count);
    const Code literal = byte == 0 ? codeOf(0x30, 8) : codeOf(0x1FF, 9);
    put(literal);
    --count;
    // The rest are copies from a distance of 1, whose code is five zeros.
    for (; count >= 258; count -= 258) put(codeOf(0xC5, 8).bits, 8 + 5);
    if (count >= 3) {
      putLength(static_cast<unsigned>(count));
      put(0, 5);
    } else {
      for (; count > 0; --count) put(literal);
    }
  }

  PngBytes finish() && {
    put(0, 7 + 7);  // The end of the block, and enough to fill its last byte.
    appendBigEndian(bytes_, static_cast<std::uint32_t>(sumOfSums_ << 16 | sum_));
    return std::move(bytes_);
  }

 private:
  struct Code {
    unsigned bits;
    int length;
  };

  /// Huffman codes go in from their highest bit.
  static constexpr Code codeOf(unsigned code, int length) {
    unsigned reversed = 0;
    for (int bit = 0; bit < length; ++bit) reversed = reversed << 1 | (code >> bit & 1);
    return {reversed, length};
  }

  void put(Code code) { put(code.bits, code.length); }
  void put(unsigned bits, int length) {
    pending_ |= bits << pendingCount_;
    for (pendingCount_ += length; pendingCount_ >= 8; pendingCount_ -= 8) {
      bytes_.push_back(static_cast<std::uint8_t>(pending_));
      pending_ >>= 8;
    }
  }

  void putLength(unsigned length) {
    const unsigned offset = length - 3;
    const int extraBits = std::max(static_cast<int>(std::bit_width(offset)) - 3, 0);
    const unsigned symbol = 257 + 4 * extraBits + (offset >> extraBits);
    put(symbol < 280 ? codeOf(symbol - 256, 7) : codeOf(0xC0 + symbol - 280, 8));
    put(offset & ((1U << extraBits) - 1), extraBits);
  }

  /// Adler-32, summed in closed form. It repeats itself after `modulus` equal bytes.
  void addToChecksum(std::uint64_t byte, std::uint64_t count) {
    constexpr std::uint64_t modulus = 65521;
    count %= modulus;
    sumOfSums_ = (sumOfSums_ + count * sum_ + byte * (count * (count + 1) / 2)) % modulus;
    sum_ = (sum_ + count * byte) % modulus;
  }

  PngBytes bytes_{0x78, 0x01};
  unsigned pending_ = 0;
  int pendingCount_ = 0;
  std::uint64_t sum_ = 1;
  std::uint64_t sumOfSums_ = 0;
};

}  // namespace

std::vector<std::uint8_t> encodePngIntegers(const ImageData& image) {
  const Size size = image.size();
  const std::size_t rowLength = static_cast<std::size_t>(size.width) * image.channels();
  const std::size_t length = (rowLength * (image.bits() / 8) + 1) * size.height;
  const auto rows = std::make_unique_for_overwrite<std::uint8_t[]>(length);
  if (image.bits() == 16) {
    filterRowsUp<std::uint16_t>(image.words(), rowLength, rows.get());
  } else {
    filterRowsUp<std::uint8_t>(image.bytes(), rowLength, rows.get());
  }

  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), length);
  const auto compressed = std::make_unique_for_overwrite<std::uint8_t[]>(room);
  const std::size_t used =
      libdeflate_zlib_compress(compressor.get(), rows.get(), length, compressed.get(), room);

  const bool seemsData = image.bits() == 16 && image.channels() == 1;
  const std::string tag =
      contentTagForIntegers(image, seemsData ? ImageKind::Data : ImageKind::Unspecified);
  return pngFile(size, image.channels(), image.bits(), tag, {compressed.get(), used});
}

std::vector<std::uint8_t> encodeMaskPng(Size size, std::span<const PixelRange> ranges) {
  // Each row starts with a 0 for "no filter", which joins the background around it.
  RunDeflater deflater;
  std::size_t written = 0;
  for (const auto [first, end] : ranges) {
    const std::size_t start = first + first / size.width + 1;
    deflater.add(0, start - written);
    deflater.add(255, end - first);
    written = start + (end - first);
  }
  deflater.add(0, pixelCount(size) + size.height - written);
  return pngFile(size, 1, 8, {}, std::move(deflater).finish());
}

}  // namespace coppice::detail
