#include "io/ply/text_records.h"

#include <algorithm>

namespace coppice::detail::ply {
namespace {

struct TextValues {
  Words words;
  bool rounded = false;

  double number(Type /*type*/) { return words.number("a number"); }
  std::int64_t integer(Type /*type*/) { return words.integer("an index"); }
  NumberBits bits(Type type) { return takeBits(words, type, rounded); }

  std::size_t length(const Property& /*property*/) {
    const Words before = words;
    const std::int64_t length = words.integer("the length of a list");
    if (length < 0) before.failExpecting("the length of a list");
    // Reading a list that cannot fit fails before it takes much memory.
    return std::min<std::size_t>(length, words.end() - before.position());
  }
};

/// At the first thing out of the ordinary it goes to the end, where all that follows fails too.
struct PlainValues {
  const char* at;
  const char* end;

  void passTo(const char* next) {
    const bool endsWord = next != nullptr && next != end && isSpace(*next);
    if (endsWord && *next == ' ') [[likely]] {
      at = next + 1;
    } else {
      at = endsWord ? next : end;
    }
  }

  double number(Type type) {
    if (type == Type::Uint8) {
      // Colours are often half of a line, and digits alone are much quicker to scan.
      const char* next = at;
      int byte = 0;
      for (; next != end && next - at < 3 && *next >= '0' && *next <= '9'; ++next) {
        byte = 10 * byte + (*next - '0');
      }
      if (next != at && next != end && isSpace(*next)) {
        passTo(next);
        return byte;
      }
    }
    double value = 0;
    passTo(scanNumber(at, end, value));
    return value;
  }

  NumberBits bits(Type type) {
    NumberBits value = 0;
    passTo(scanBits(at, end, type, value));
    return value;
  }

  template <class Integer = std::int64_t>
  Integer integer(Type /*type*/) {
    Integer value = 0;
    passTo(scanInteger(at, end, value));
    return value;
  }

  std::size_t length(const Property& property) {
    const auto length = static_cast<std::uint64_t>(integer(property.lengthType));
    if (length < 256) return length;
    at = end;
    return 0;
  }

  /// Whether all went well, and the line has no more. If so, it passes the line's end.
  bool endLine() {
    if (at != end && *at == '\r') ++at;
    if (at == end || *at != '\n') return false;
    ++at;
    return true;
  }
};

std::size_t readBarePositions(std::string_view& text, std::size_t most, RecordSink& sink) {
  PlainValues values{text.data(), text.data() + text.size()};
  const char* rest = values.at;
  std::size_t count = 0;
  for (; count < most; ++count, rest = values.at) {
    const double x = values.number(Type::Double);
    const double y = values.number(Type::Double);
    const double z = values.number(Type::Double);
    if (!values.endLine()) break;
    sink.addPosition({x, y, z});
  }
  text = {rest, values.end};
  return count;
}

std::size_t readBareTriangles(std::string_view& text, std::size_t most, RecordSink& sink) {
  PlainValues values{text.data(), text.data() + text.size()};
  const std::size_t vertices = sink.vertexCount();
  const char* rest = values.at;
  std::size_t count = 0;
  for (; count < most && std::string_view(rest, values.end).starts_with("3 ");
       ++count, rest = values.at) {
    values.at += 2;
    const auto a = values.integer<std::uint32_t>(Type::Int64);
    const auto b = values.integer<std::uint32_t>(Type::Int64);
    const auto c = values.integer<std::uint32_t>(Type::Int64);
    if (!values.endLine() || a >= vertices || b >= vertices || c >= vertices) break;
    sink.addTriangle({a, b, c});
  }
  text = {rest, values.end};
  return count;
}

void storeRecord(const TextFile& file, const char* line, const Element& element,
                 const Record& record, RecordSink& sink) {
  try {
    sink.add(element, record);
  } catch (const Error& error) {
    file.fail(line, error.cause());
  }
}

bool startsNumber(char letter) { return static_cast<unsigned char>(letter - '-') <= '9' - '-'; }

}  // namespace

bool holdsRecord(const Words& line) {
  if (line.empty()) return false;
  const char first = *line.position();
  return first <= '9' ? first != '#' : !isKeyword(line.peek(), "comment");
}

LineCount countLines(const TextFile& file, std::string_view text) {
  if (text.empty()) return {};
  LineCount count{1, startsNumber(text[0]) ? 1U : 0U};
  // Nearly always each line starts with a number. Counting in bytes takes a vector at a time.
  constexpr std::size_t block = 240;
  for (std::size_t first = 1; first < text.size(); first += block) {
    const std::size_t end = std::min(first + block, text.size());
    std::uint8_t lines = 0;
    std::uint8_t records = 0;
    for (std::size_t at = first; at < end; ++at) {
      const auto startsLine = static_cast<std::uint8_t>(text[at - 1] == '\n');
      lines += startsLine;
      records += startsLine & static_cast<std::uint8_t>(startsNumber(text[at]));
    }
    count.lines += lines;
    count.records += records;
  }
  if (count.records == count.lines) return count;
  count.records = 0;
  while (!text.empty()) count.records += holdsRecord(Words(file, takeLine(text))) ? 1 : 0;
  return count;
}

void readTextRecord(const TextFile& file, const Element& element, Words& words, Record& record,
                    RecordSink& sink) {
  TextValues values{words};
  readRecord(element, values, record);
  storeRecord(file, words.position(), element, record, sink);
  if (values.rounded) sink.noteRoundedNumbers();
  words = values.words;
}

bool readPlainLine(const TextFile& file, const Element& element, std::string_view& text,
                   Record& record, RecordSink& sink) {
  PlainValues values{text.data(), text.data() + text.size()};
  readRecord(element, values, record);
  if (!values.endLine()) return false;
  storeRecord(file, startOf(text), element, record, sink);
  text = {values.at, values.end};
  return true;
}

// Flattened, so that the place in the text stays in a register.
[[gnu::flatten]] std::size_t readBareLines(const Element& element, std::string_view& text,
                                           std::size_t most, RecordSink& sink) {
  const std::vector<Property>& properties = element.properties;
  const auto is = [&](std::size_t at, Role role, bool isList) {
    return properties[at].role == role && properties[at].isList == isList;
  };
  if (element.kind == ElementKind::Face && properties.size() == 1 && is(0, Role::Indices, true)) {
    return readBareTriangles(text, most, sink);
  }
  if (element.kind == ElementKind::Vertex && properties.size() == 3 && is(0, Role::X, false) &&
      is(1, Role::Y, false) && is(2, Role::Z, false)) {
    return readBarePositions(text, most, sink);
  }
  return 0;
}

}  // namespace coppice::detail::ply
