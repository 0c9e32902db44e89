#include "io/pcd/header.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include <fmt/core.h>

#include "io/text/words.h"

namespace coppice::detail::pcd {
namespace {

constexpr std::size_t mostHeaderBytes = std::size_t{1} << 20;
constexpr std::size_t mostRecordBytes = std::size_t{1} << 20;

/// What follows each keyword, by the keyword in lower case.
using HeaderLines = std::map<std::string, Words>;

/// The end of the `DATA` line. The data may start with the byte of a line end, so one is taken.
std::optional<std::size_t> endOfHeader(std::string_view text) {
  for (std::size_t end = text.find_first_of("\r\n"); end < text.size();) {
    const bool returnsEndLines = text[end] == '\r';
    const std::size_t start = std::min(text.find_first_not_of(" \t", end + 1), text.size());
    end = text.find_first_of("\r\n", start);
    if (!isKeyword(text.substr(start, 4), "data")) continue;
    if (!returnsEndLines) end = text.find('\n', start);
    return std::min(end, text.size() - 1) + 1;
  }
  return std::nullopt;
}

HeaderLines splitHeader(TextFile& file, std::size_t& lineNumber) {
  constexpr std::array keywords{"version", "fields", "size",      "type",   "count",
                                "width",   "height", "viewpoint", "points", "data"};
  HeaderLines lines;
  for (std::string_view text = file.text(); !text.empty(); ++lineNumber) {
    const std::string_view line = takeLine(text);
    const std::size_t comment = line.starts_with('#') ? 0 : line.find(" # ");
    if (comment != std::string_view::npos && line.find(".PCD v") == std::string_view::npos) {
      file.source().protectOriginal();
    }
    Words words(file, line.substr(0, comment));
    const std::string_view word = words.next();
    if (word.empty() || word.starts_with('#')) continue;
    const std::string keyword = isKeyword(word, "columns") ? "fields" : toLower(word);
    if (std::ranges::count(keywords, keyword) == 0) {
      file.warn(startOf(line), fmt::format("{} is no keyword of PCD, and is ignored", quote(word)));
      file.source().protectOriginal();
    }
    lines.insert_or_assign(keyword, words);
  }
  return lines;
}

std::size_t takeCount(Words& words) {
  const Words before = words;
  const std::int64_t count = words.integer("a count");
  if (count < 0) before.failExpecting("a count");
  return static_cast<std::size_t>(count);
}

NumberType takeType(Words& types, Words& sizes, const PointField& field) {
  const Words before = types.empty() ? sizes : types;
  // The oldest files have only floats, and do not say so.
  const std::string_view letter = types.empty() ? "F" : types.next();
  const std::string meant = isKeyword(letter, "b") ? "u" : toLower(letter);  // B is a Boolean.
  const std::size_t size = sizes.empty() ? 4 : takeCount(sizes);
  for (int index = 0; index <= static_cast<int>(NumberType::Double); ++index) {
    const auto type = static_cast<NumberType>(index);
    const std::string own(1, typeLetter(type));
    if (bytesPerNumber(type) == size && isKeyword(own, meant)) return type;
  }
  before.fail(fmt::format(
      "the field {} has the type {} and the size {}: I and U have 1, 2, 4 or 8 bytes, and F 4 or 8",
      quote(field.name), quote(letter), size));
}

std::size_t countWords(Words words) {
  std::size_t count = 0;
  while (!words.next().empty()) ++count;
  return count;
}

std::vector<PointField> readFields(const TextFile& file, const HeaderLines& lines) {
  if (!lines.contains("fields")) file.source().fail("header", "has no FIELDS line");
  Words names = lines.at("fields");
  const std::size_t count = countWords(names);
  if (count > mostPointProperties) {
    names.fail(fmt::format("has {} fields, and the limit is {}", count, mostPointProperties));
  }
  const auto perField = [&](const char* keyword) {
    if (!lines.contains(keyword)) return Words(file, {names.end(), names.end()});
    const Words& words = lines.at(keyword);
    if (countWords(words) == count) return words;
    words.fail(fmt::format("has {} values, but FIELDS has {}", countWords(words), count));
  };
  Words sizes = perField("size");
  Words types = perField("type");
  Words counts = perField("count");
  std::vector<PointField> fields;
  for (std::size_t bytes = 0; !names.empty();) {
    PointField field{.name = std::string(names.next())};
    field.type = takeType(types, sizes, field);
    if (!counts.empty()) field.count = std::min(takeCount(counts), mostRecordBytes + 1);
    if ((bytes += field.bytes()) > mostRecordBytes) {
      counts.fail(fmt::format("a point takes more than the limit of {} bytes", mostRecordBytes));
    }
    if (field.name == "_") field.role = FieldRole::Padding;
    if (field.count > 0) fields.push_back(std::move(field));
  }
  return fields;
}

/// Null unless there is a single number of that name.
PointField* scalarNamed(std::vector<PointField>& fields, std::string_view name) {
  const auto found = std::ranges::find_if(fields, [&](const PointField& field) {
    return isKeyword(field.name, name) && field.count == 1;
  });
  return found == fields.end() ? nullptr : &*found;
}

/// Gives roles to all three or to none, and says which.
bool assignTriple(std::vector<PointField>& fields, const std::string& prefix, FieldRole first) {
  const std::array triple{scalarNamed(fields, prefix + 'x'), scalarNamed(fields, prefix + 'y'),
                          scalarNamed(fields, prefix + 'z')};
  if (std::ranges::count(triple, nullptr) > 0) return false;
  for (int axis = 0; axis < 3; ++axis) {
    triple[axis]->role = static_cast<FieldRole>(static_cast<int>(first) + axis);
  }
  return true;
}

void assignRoles(std::vector<PointField>& fields, const Words& names) {
  if (!assignTriple(fields, "", FieldRole::X)) {
    names.fail(fmt::format("has no positions: its fields are {}, without a single x, y and z",
                           quote(names.rest())));
  }
  if (!assignTriple(fields, "normal_", FieldRole::NormalX)) {
    assignTriple(fields, "n", FieldRole::NormalX);
  }
  for (const auto& [name, role] : {std::pair("rgba", FieldRole::Rgba), {"rgb", FieldRole::Rgb}}) {
    PointField* color = scalarNamed(fields, name);
    if (color == nullptr || color->bytes() != 4) continue;
    color->role = role;
    break;
  }
}

std::size_t readPointCount(TextFile& file, const HeaderLines& lines) {
  const auto stated = [&](const char* keyword) -> std::optional<std::size_t> {
    if (!lines.contains(keyword)) return std::nullopt;
    Words words = lines.at(keyword);
    return takeCount(words);
  };
  const std::optional<std::size_t> points = stated("points");
  const std::optional<std::size_t> width = stated("width");
  const std::size_t height = std::max<std::size_t>(stated("height").value_or(1), 1);
  if (!points && !width) file.source().fail("header", "has neither POINTS nor WIDTH");
  if (!width) return *points;
  if (height > 1) file.source().noteUnread("the rows and columns of an organised cloud");
  const std::size_t grid = std::min(*width, (std::size_t{1} << 62) / height) * height;
  if (points && *points != grid) {
    file.warn(lines.at("points").position(),
              fmt::format("POINTS is {}, but WIDTH times HEIGHT is {}", *points, grid));
  }
  return points.value_or(grid);
}

Encoding takeEncoding(const Words& words) {
  if (isKeyword(words.peek(), "ascii")) return Encoding::Text;
  if (isKeyword(words.peek(), "binary")) return Encoding::Binary;
  if (isKeyword(words.peek(), "binary_compressed")) return Encoding::Compressed;
  words.failExpecting("ascii, binary or binary_compressed");
}

}  // namespace

Header readHeader(Source& source, FileBytes& content) {
  const auto bytes = content.piece(0, mostHeaderBytes);
  const std::optional<std::size_t> end = endOfHeader(asText(bytes));
  if (!end) {
    source.fail("header", bytes.size() < mostHeaderBytes
                              ? "has no DATA line: the file is truncated, or is not PCD"
                              : "has no DATA line in its first MiB: the file may not be PCD");
  }
  Header header{.dataOffset = *end};
  TextFile file(source, bytes.first(*end), {.endsFile = *end == content.size()});
  const HeaderLines lines = splitHeader(file, header.dataLine);
  if (!lines.contains("data")) source.fail("header", "has no DATA line: the file may not be PCD");
  header.encoding = takeEncoding(lines.at("data"));
  header.fields = readFields(file, lines);
  assignRoles(header.fields, lines.at("fields"));
  header.points = readPointCount(file, lines);
  if (lines.contains("viewpoint")) {
    Words words = lines.at("viewpoint");
    for (double& number : header.viewpoint) number = words.number("one of 7 numbers");
    const auto isFinite = [](double number) { return std::isfinite(number); };
    if (!std::ranges::all_of(header.viewpoint, isFinite)) header.viewpoint = defaultViewpoint;
  }
  return header;
}

std::vector<PointField> withoutPadding(std::vector<PointField> fields) {
  std::erase_if(fields, [](const PointField& field) { return field.role == FieldRole::Padding; });
  return fields;
}

}  // namespace coppice::detail::pcd
