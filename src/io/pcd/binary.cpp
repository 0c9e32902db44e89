#include <algorithm>

#include <fmt/core.h>

#include "io/common/bytes.h"
#include "io/pcd/data.h"
#include "io/pcd/lzf.h"
#include "io/text/text_file.h"

namespace coppice::detail::pcd {
namespace {

/// PCL pads its files with zeros, to the size of a page of memory or more.
bool isPadding(FileBytes& content, std::size_t offset, std::size_t length) {
  constexpr std::size_t longest = std::size_t{1} << 20;
  if (length > longest) return false;
  const std::uint8_t highest = length <= 2 ? ' ' : 0;  // An editor's last line end.
  return std::ranges::all_of(content.piece(offset, length),
                             [&](std::uint8_t byte) { return byte <= highest; });
}

/// PCL's first releases put the padding between the header and the data.
std::size_t startOfRecords(FileBytes& content, const Header& header, std::size_t bytes) {
  constexpr std::size_t page = 4096;
  const std::size_t gap = page - header.dataOffset;
  const bool isOld = header.dataOffset < page && content.size() == page + bytes &&
                     isPadding(content, header.dataOffset, gap) &&
                     !isPadding(content, header.dataOffset + bytes, gap);
  return isOld ? page : header.dataOffset;
}

void refuseWindowsLineEnds(Source& source, const Header& header) {
  FileBytes& content = source.content();
  if (hasOnlyWindowsLineEnds(content.piece(0, header.dataOffset)) &&
      hasOnlyWindowsLineEnds(content.piece(header.dataOffset, std::size_t{1} << 22))) {
    source.fail({}, "is damaged: it is binary, but its line ends were changed as if it were text");
  }
}

}  // namespace

Cloud readBinary(Source& source, const Header& header, const Vec3& origin) {
  FileBytes& content = source.content();
  const std::size_t each = bytesPerRecord(header.fields);
  const std::size_t present = (content.size() - header.dataOffset) / each;
  if (present < header.points) checkPointCount(source, header, present, origin);

  std::size_t count = header.points;
  const std::size_t start = startOfRecords(content, header, count * each);
  const std::size_t rest = content.size() - start - count * each;
  if (!isPadding(content, content.size() - rest, rest)) {
    refuseWindowsLineEnds(source, header);
    if (rest % each == 0) {
      // Programs that write as they go may never come back to the count.
      checkPointCount(source, header, count += rest / each, origin);
    } else if (origin == Vec3(0)) {
      source.warn({}, fmt::format("the {} bytes after the last point are ignored", rest));
      source.protectOriginal();
    }
  }
  CloudDecoder decoder(header.fields, origin);
  decoder.readRecords(source, start, count);
  return std::move(decoder).finish();
}

Cloud readCompressed(Source& source, const Header& header, const Vec3& origin) {
  FileBytes& content = source.content();
  const auto sizes = content.piece(header.dataOffset, 8);
  if (sizes.size() < 8) {
    checkPointCount(source, header, 0, origin);
    return {};
  }
  const std::size_t packed = readRaw<std::uint32_t>(sizes.data());
  const std::size_t unpacked = readRaw<std::uint32_t>(&sizes[4]);
  const std::size_t start = header.dataOffset + 8;
  if (packed > content.size() - start) {
    source.fail("data", fmt::format("is truncated: the file ends after {} of {} compressed bytes",
                                    content.size() - start, packed));
  }
  if (!isPadding(content, start + packed, content.size() - start - packed)) {
    refuseWindowsLineEnds(source, header);
  }
  const auto fits = [&](std::size_t each) {
    return unpacked % each == 0 && unpacked / each == header.points;
  };
  const std::vector<PointField> fields =
      fits(bytesPerRecord(header.fields)) ? header.fields : withoutPadding(header.fields);
  if (!fits(bytesPerRecord(fields))) {
    source.fail("data", fmt::format("unpacks to {} bytes, but the header states {} points of {}",
                                    unpacked, header.points, bytesPerRecord(header.fields)));
  }
  if (unpacked > packed * LzfStream::bestRatio) {
    source.fail("data", fmt::format("is damaged: {} bytes cannot unpack to {}", packed, unpacked));
  }

  CloudDecoder decoder(fields, origin);
  decoder.reserve(source, header.points);
  decoder.grow(header.points);
  LzfStream stream(source, start, packed);
  // All the values of one field come before those of the next.
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const std::size_t each = fields[field].bytes();
    const std::size_t window = 1 + (std::size_t{1} << 19) / each;
    for (std::size_t first = 0; first < header.points; first += window) {
      const std::size_t count = std::min(window, header.points - first);
      decoder.decodeColumn(field, first, stream.next(count * each));
    }
  }
  stream.expectEnd();
  return std::move(decoder).finish();
}

}  // namespace coppice::detail::pcd
