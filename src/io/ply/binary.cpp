#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <ranges>

#include <fmt/core.h>

#include "io/ply/records.h"
#include "io/text/text_file.h"

namespace coppice::detail::ply {
namespace {

/// Thrown where the data ends within a record.
struct DataEnds : std::exception {};

class BinaryValues {
 public:
  BinaryValues(std::span<const std::uint8_t> bytes, Encoding encoding)
      : bytes_(bytes),
        swaps_((encoding == Encoding::BigEndian) != (std::endian::native == std::endian::big)) {}

  std::span<const std::uint8_t> rest() const { return bytes_; }

  double number(Type type) {
    return withNumberType(type, [this]<class T>(T) { return static_cast<double>(take<T>()); });
  }

  NumberBits bits(Type type) {
    return withNumberType(type, [this]<class T>(T) { return bitsOfNumber(take<T>()); });
  }

  std::int64_t integer(Type type) {
    const double value = number(type);
    const auto whole = std::abs(value) < 0x1p53 ? static_cast<std::int64_t>(value) : 0;
    if (static_cast<double>(whole) != value) {
      throw Error(fmt::format("has {} in place of an index or a length", value));
    }
    return whole;
  }

  std::size_t length(const Property& property) {
    const std::int64_t length = integer(property.lengthType);
    if (length < 0) throw Error(fmt::format("has a list of length {}", length));
    if (static_cast<std::uint64_t>(length) * bytesPerNumber(property.type) > bytes_.size())
      throw DataEnds();
    return static_cast<std::size_t>(length);
  }

 private:
  template <class T>
  T take() {
    std::array<std::uint8_t, sizeof(T)> raw{};
    if (bytes_.size() < raw.size()) throw DataEnds();
    std::memcpy(raw.data(), bytes_.data(), raw.size());
    bytes_ = bytes_.subspan(raw.size());
    if (swaps_) std::ranges::reverse(raw);
    return std::bit_cast<T>(raw);
  }

  std::span<const std::uint8_t> bytes_;
  bool swaps_;
};

std::size_t leastBytesOf(const Element& element) {
  std::size_t bytes = 0;
  for (const Property& property : element.properties) {
    bytes += bytesPerNumber(property.isList ? property.lengthType : property.type);
  }
  return bytes;
}

class BinaryReader {
 public:
  BinaryReader(Source& source, const Header& header, const Vec3& origin)
      : source_(source),
        header_(header),
        origin_(origin),
        values_(source.bytes().subspan(std::min(header.dataOffset, source.bytes().size())),
                header.encoding) {}

  Records read() && {
    const auto fits = [&](const Element& element) {
      return element.count <= values_.rest().size() / leastBytesOf(element);
    };
    if (std::ranges::all_of(header_.elements, fits)) records_.reserve(header_);
    RecordSink sink(header_, origin_, records_);
    for (const Element& element : header_.elements) {
      std::size_t index = 0;
      try {
        for (; index < element.count; ++index) readOne(element, index, sink);
      } catch (const DataEnds&) {
        failAsTruncated(source_, element, index);
      } catch (const Error& error) {
        source_.throwIfStopped();
        source_.fail(fmt::format("{} {}", element.name, index), error.cause());
      }
    }
    if (!values_.rest().empty()) refuseChangedLineEnds();
    const auto isPadding = [](std::uint8_t byte) { return byte <= ' '; };
    const auto rest = values_.rest();
    const bool isZeros = std::ranges::all_of(rest, [](std::uint8_t byte) { return byte == 0; });
    if (isZeros || (rest.size() <= 4 && std::ranges::all_of(rest, isPadding)))
      return std::move(records_);
    // Bytes that are left over and faces without corners mean that records were out of step.
    if (records_.shortFaces > 0) {
      source_.fail(
          "header",
          fmt::format(
              "does not fit the data: faces have too few corners, and {} bytes are left over",
              rest.size()));
    }
    if (!readUncounted() && origin_ == Vec3(0)) {
      source_.warn({}, fmt::format("the {} bytes after the last element are ignored", rest.size()));
    }
    return std::move(records_);
  }

 private:
  void refuseChangedLineEnds() const {
    const auto used = source_.bytes().first(source_.bytes().size() - values_.rest().size());
    if (hasOnlyWindowsLineEnds(used.first(header_.dataOffset)) &&
        hasOnlyWindowsLineEnds(used.subspan(header_.dataOffset))) {
      source_.fail({},
                   "is damaged: it is binary, but its line ends were changed as if it were text");
    }
  }

  void readOne(const Element& element, std::size_t index, RecordSink& sink) {
    if (index % 8192 == 0) {
      const auto left = static_cast<double>(values_.rest().size());
      source_.setProgress(0.8 * (1 - left / static_cast<double>(source_.bytes().size())));
    }
    readRecord(element, values_, record_);
    sink.add(element, record_);
  }

  /// Programs that write as they go may never come back to the count of the last element that
  /// they wrote. Empty elements may follow that one in the header.
  bool readUncounted() {
    const BinaryValues rest = values_;
    // A try is a pass over the rest, and there are at most four elements of a kind that is used.
    for (const Element& element : std::views::reverse(header_.elements)) {
      const bool isCandidate =
          element.kind != ElementKind::Unused || &element == &header_.elements.back();
      if (isCandidate && readUncounted(element)) return true;
      if (element.count > 0) break;
      values_ = rest;
    }
    return false;
  }

  bool readUncounted(const Element& element) {
    Records more;
    RecordSink sink(header_, origin_, more);
    std::size_t count = element.count;
    try {
      for (; !values_.rest().empty(); ++count) readOne(element, count, sink);
    } catch (const DataEnds&) {
      return false;
    } catch (const Error&) {
      source_.throwIfStopped();
      return false;
    }
    if (more.shortFaces > 0 && header_.isCloud()) return false;
    if (origin_ == Vec3(0)) warnOfCount(source_, element, count);
    records_.takeFrom(more);
    return true;
  }

  Source& source_;
  const Header& header_;
  Vec3 origin_;
  BinaryValues values_;
  Record record_;
  Records records_;
};

}  // namespace

Records readBinary(Source& source, const Header& header, const Vec3& origin) {
  return BinaryReader(source, header, origin).read();
}

}  // namespace coppice::detail::ply
