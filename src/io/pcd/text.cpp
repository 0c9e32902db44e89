#include <algorithm>
#include <cstring>
#include <optional>

#include <fmt/core.h>

#include "io/common/bytes.h"
#include "io/pcd/data.h"
#include "io/points/number_bits.h"
#include "io/points/text_or_binary.h"

namespace coppice::detail::pcd {
namespace {

bool holdsPoint(const Words& line) { return !line.empty() && *line.position() != '#'; }

std::size_t numbersPerPoint(std::span<const PointField> fields) {
  std::size_t count = 0;
  for (const PointField& field : fields) count += field.count;
  return count;
}

/// The fields that the first line of data shows, as they are parsed. Text may give a position more
/// digits than the header's type has.
std::vector<PointField> fieldsOfText(const TextFile& window, const Header& header) {
  std::vector<PointField> fields = withoutPadding(header.fields);
  for (std::string_view text = window.text(); !text.empty();) {
    Words line(window, takeLine(text));
    if (!holdsPoint(line)) continue;
    std::size_t count = 0;
    for (; holdsPoint(line); line.next()) ++count;
    if (count != numbersPerPoint(fields)) fields = header.fields;
    break;
  }
  for (PointField& field : fields) {
    if (field.role <= FieldRole::Z || field.role == FieldRole::Padding) {
      field.type = NumberType::Double;
    }
  }
  return fields;
}

/// Whatever the header says, writers give either the integer or the float that has its bits.
NumberBits takePackedColor(Words& words) {
  std::int64_t whole = 0;
  if (words.takeWordTo(scanInteger(words.position(), words.end(), whole)))
    return bitsOfNumber(whole);
  bool rounded = false;
  return takeBits(words, NumberType::Float, rounded);
}

/// Some lines, as binary records.
struct TextChunk {
  ByteBuffer records{};
  std::size_t lines = 0;
  bool rounded = false;
};

/// `record` has room for a `NumberBits` past its end.
void parsePoint(Words& line, std::span<const PointField> fields, std::uint8_t* record,
                bool& rounded) {
  for (const PointField& field : fields) {
    const bool isColor = field.role == FieldRole::Rgb || field.role == FieldRole::Rgba;
    for (std::size_t index = 0; index < field.count; ++index) {
      const NumberBits bits = isColor ? takePackedColor(line) : takeBits(line, field.type, rounded);
      std::memcpy(record, &bits, sizeof bits);
      record += bytesPerNumber(field.type);
    }
  }
  if (holdsPoint(line)) {
    line.fail(fmt::format("has more than the {} numbers that the header states for a point",
                          numbersPerPoint(fields)));
  }
}

void parseLines(const TextFile& window, std::string_view text, std::span<const PointField> fields,
                TextChunk& chunk) {
  // On this thread's stack meanwhile, or neighbouring chunks would share cache lines.
  TextChunk own{.records = std::move(chunk.records)};
  const std::size_t each = bytesPerRecord(fields);
  std::size_t used = 0;
  for (; !text.empty(); ++own.lines) {
    Words line(window, takeLine(text));
    if (!holdsPoint(line)) continue;
    if (const std::size_t room = used + each + sizeof(NumberBits); room > own.records.size()) {
      own.records.resize(room + room / 8);
    }
    parsePoint(line, fields, &own.records[used], own.rounded);
    used += each;
  }
  own.records.resize(used);
  chunk = std::move(own);
}

}  // namespace

Cloud readText(Source& source, FileBytes& content, const Header& header, const Vec3& origin) {
  const auto progressAt = [&](std::size_t offset) {
    return 0.9 * static_cast<double>(offset) / static_cast<double>(content.size());
  };
  std::vector<PointField> fields;
  std::optional<CloudDecoder> decoder;
  std::vector<TextChunk> chunks;
  std::size_t line = header.dataLine;
  std::size_t points = 0;
  bool rounded = false;
  for (std::size_t offset = header.dataOffset, end = 0; offset < content.size(); offset = end) {
    const auto bytes = windowOfLines(content, offset);
    end = offset + bytes.size();
    const TextFile window(source, bytes, {.firstLine = line, .endsFile = end == content.size()});
    if (!decoder) {
      fields = fieldsOfText(window, header);
      const std::size_t most = content.size() / (2 * numbersPerPoint(fields));
      decoder.emplace(fields, origin).reserve(source, std::min(header.points, most));
    }
    const std::vector<std::string_view> texts = splitIntoChunks(window.text());
    chunks.resize(texts.size());
    parseInParallel(source, texts.size(), progressAt(offset), progressAt(end),
                    [&](std::size_t at) { parseLines(window, texts[at], fields, chunks[at]); });
    for (const TextChunk& chunk : chunks) {
      const std::size_t count = chunk.records.size() / bytesPerRecord(fields);
      decoder->decodeRecords(decoder->grow(count), chunk.records);
      points += count;
      line += chunk.lines;
      rounded |= chunk.rounded;
    }
  }
  checkPointCount(source, header, points, origin);
  if (rounded && origin == Vec3(0)) {
    source.warn({}, roundedNumbersWarning);
    source.protectOriginal();
  }
  return decoder ? std::move(*decoder).finish() : Cloud();
}

}  // namespace coppice::detail::pcd
