#include "io/ply/header.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "io/points/cloud.h"
#include "io/text/words.h"

namespace coppice::detail::ply {
namespace {

template <class Meaning>
using Name = std::pair<std::string_view, Meaning>;

// clang-format off
constexpr auto typeNames = std::to_array<Name<Type>>({
    {"char", Type::Int8}, {"int8", Type::Int8}, {"uchar", Type::Uint8}, {"uint8", Type::Uint8},
    {"short", Type::Int16}, {"int16", Type::Int16}, {"ushort", Type::Uint16},
    {"uint16", Type::Uint16}, {"int", Type::Int32}, {"int32", Type::Int32}, {"uint", Type::Uint32},
    {"uint32", Type::Uint32}, {"int64", Type::Int64}, {"uint64", Type::Uint64},
    {"float", Type::Float}, {"float32", Type::Float}, {"double", Type::Double},
    {"float64", Type::Double}});

constexpr auto scalarNames = std::to_array<Name<Role>>({
    {"x", Role::X}, {"y", Role::Y}, {"z", Role::Z},
    {"nx", Role::NormalX}, {"ny", Role::NormalY}, {"nz", Role::NormalZ},
    {"normal_x", Role::NormalX}, {"normal_y", Role::NormalY}, {"normal_z", Role::NormalZ},
    {"red", Role::Red}, {"green", Role::Green}, {"blue", Role::Blue}, {"alpha", Role::Alpha},
    {"r", Role::Red}, {"g", Role::Green}, {"b", Role::Blue}, {"a", Role::Alpha},
    {"diffuse_red", Role::Red}, {"diffuse_green", Role::Green}, {"diffuse_blue", Role::Blue},
    {"f_dc_0", Role::SplatRed}, {"f_dc_1", Role::SplatGreen}, {"f_dc_2", Role::SplatBlue},
    {"s", Role::U}, {"t", Role::V}, {"u", Role::U}, {"v", Role::V},
    {"texture_u", Role::U}, {"texture_v", Role::V}, {"texture_s", Role::U}, {"texture_t", Role::V},
    {"vertex1", Role::From}, {"vertex2", Role::To}, {"v1", Role::From}, {"v2", Role::To},
    {"texnumber", Role::Texture}});

constexpr auto listNames = std::to_array<Name<Role>>({
    {"vertex_indices", Role::Indices}, {"vertex_index", Role::Indices},
    {"vertex_list", Role::Indices}, {"vertices", Role::Indices}, {"indices", Role::Indices},
    {"texcoord", Role::Uvs}});

constexpr auto elementNames = std::to_array<Name<ElementKind>>({
    {"vertex", ElementKind::Vertex}, {"vertices", ElementKind::Vertex},
    {"point", ElementKind::Vertex}, {"face", ElementKind::Face}, {"faces", ElementKind::Face},
    {"polygon", ElementKind::Face}, {"tristrips", ElementKind::Strips},
    {"edge", ElementKind::Edge}});

constexpr auto encodingNames = std::to_array<Name<Encoding>>({
    {"ascii", Encoding::Text}, {"binary_little_endian", Encoding::LittleEndian},
    {"binary_big_endian", Encoding::BigEndian}});
// clang-format on

template <class Meaning, std::size_t Count>
std::optional<Meaning> meaningOf(std::string_view word,
                                 const std::array<Name<Meaning>, Count>& names) {
  for (const auto& [name, meaning] : names) {
    if (isKeyword(word, name)) return meaning;
  }
  return std::nullopt;
}

template <class Meaning, std::size_t Count>
Meaning takeOneOf(Words& words, const std::array<Name<Meaning>, Count>& names, const char* what) {
  const std::optional<Meaning> meaning = meaningOf(words.peek(), names);
  if (!meaning) words.failExpecting(what);
  words.next();
  return *meaning;
}

/// Where the data starts. It may itself start with the byte of a line end, so only one is taken.
std::optional<std::size_t> findData(std::string_view text) {
  constexpr std::string_view keyword = "end_header";
  const std::size_t firstEnd = text.find_first_of("\r\n");
  for (std::size_t at = firstEnd; at < text.size(); at = text.find_first_of("\r\n", at + 1)) {
    const std::size_t start = std::min(text.find_first_not_of(" \t", at + 1), text.size());
    if (!isKeyword(text.substr(start, keyword.size()), keyword)) continue;
    const bool returnsEndLines = text[at] == '\r';
    const std::size_t end =
        text.find_first_not_of(returnsEndLines ? " \t" : " \t\r", start + keyword.size());
    return std::min(end, text.size() - 1) + 1;
  }
  return std::nullopt;
}

Property readProperty(Words words, const Element& element) {
  constexpr const char* aType = "a type, such as float or uchar";
  Property property;
  property.isList = isKeyword(words.peek(), "list");
  if (property.isList) {
    words.next();
    property.lengthType = takeOneOf(words, typeNames, aType);
  }
  property.type = takeOneOf(words, typeNames, aType);
  if (words.empty()) words.failExpecting("a name");
  property.name = words.rest();
  const auto role =
      property.isList ? meaningOf(words.rest(), listNames) : meaningOf(words.rest(), scalarNames);
  if (role && !element.has(*role)) property.role = *role;
  return property;
}

Element readElement(Words words) {
  Element element{.name = std::string(words.next())};
  const Words atCount = words;
  const std::int64_t count = words.integer("a count");
  if (count < 0) atCount.failExpecting("a count");
  element.count = static_cast<std::size_t>(count);
  element.kind = meaningOf(element.name, elementNames).value_or(ElementKind::Unused);
  return element;
}

void checkElements(const Source& source, Header& header) {
  for (Element& element : header.elements) {
    if (element.kind == ElementKind::Unused) continue;
    const bool hasEnds =
        element.kind == ElementKind::Edge && element.has(Role::From) && element.has(Role::To);
    const bool isUsable = element.kind == ElementKind::Vertex
                              ? element.has(Role::X) && element.has(Role::Y)
                              : element.has(Role::Indices) || hasEnds;
    if (isUsable && header.find(element.kind) == &element) continue;
    if (element.count > 0) {
      const char* lack = element.kind == ElementKind::Vertex ? "x and y" : "indices of vertices";
      source.fail("header",
                  isUsable ? fmt::format("has a second element {}", quote(element.name))
                           : fmt::format("the element {} has no {}", quote(element.name), lack));
    }
    element.kind = ElementKind::Unused;
  }
  std::erase_if(header.elements, [](const Element& element) { return element.properties.empty(); });
}

/// Whether `RecordSink` takes the property with this role.
bool isRoleRead(const Element& element, Role role) {
  const auto among = [&](Role first, Role last) { return role >= first && role <= last; };
  if (among(Role::Red, Role::Alpha)) {
    return element.hasColor() && element.kind != ElementKind::Strips;
  }
  if (element.kind == ElementKind::Face) return among(Role::Texture, Role::Uvs);
  if (element.kind == ElementKind::Edge && among(Role::From, Role::To)) return true;
  if (element.kind != ElementKind::Vertex) return role == Role::Indices;
  if (among(Role::NormalX, Role::NormalZ)) {
    return element.has(Role::NormalX) && element.has(Role::NormalY) && element.has(Role::NormalZ);
  }
  if (among(Role::U, Role::V)) return element.has(Role::U) && element.has(Role::V);
  if (among(Role::SplatRed, Role::SplatBlue)) return !element.hasColor();
  return among(Role::X, Role::Z);
}

/// A cloud has no use for texture coordinates or for most of a splat, and so keeps them as they
/// are.
void choosePropertiesToKeep(Element& vertex) {
  std::size_t count = 0;
  for (Property& property : vertex.properties) {
    const bool isUsed = property.role <= Role::Alpha && isRoleRead(vertex, property.role);
    property.isKept = !isUsed && ++count <= mostPointProperties;
  }
}

Header readLines(TextFile& file) {
  Header header;
  std::optional<Encoding> encoding;
  for (std::string_view text = file.text(); !text.empty(); ++header.dataLine) {
    Words words(file, takeLine(text));
    const std::string keyword = toLower(words.next());
    if (keyword == "format") {
      encoding =
          takeOneOf(words, encodingNames, "ascii, binary_little_endian or binary_big_endian");
    } else if (keyword == "element") {
      header.elements.push_back(readElement(words));
    } else if (keyword == "property") {
      if (header.elements.empty()) words.fail("has a property before any element");
      Element& element = header.elements.back();
      element.properties.push_back(readProperty(words, element));
      element.roles |= 1U << static_cast<int>(element.properties.back().role);
    } else if (keyword == "comment" && isKeyword(words.next(), "texturefile") && !words.empty()) {
      header.textures.push_back({std::string(words.rest()), file.place(words.position())});
    }
    if (keyword == "comment" || keyword == "obj_info") file.source().protectOriginal();
    // Any other line is a comment, with that word or, from some programs, without it.
  }
  if (!encoding) file.source().fail("header", "has no 'format' line");
  header.encoding = *encoding;
  ++header.dataLine;
  return header;
}

}  // namespace

bool Element::isWhole(Role role) const {
  const auto property = std::ranges::find(properties, role, &Property::role);
  return property != properties.end() && property->type < Type::Float;
}

const Element* Header::find(ElementKind kind) const {
  const auto element = std::ranges::find(elements, kind, &Element::kind);
  return element == elements.end() ? nullptr : &*element;
}

bool Header::isCloud() const {
  return std::ranges::all_of(elements, [](const Element& element) {
    return element.count == 0 || element.kind == ElementKind::Vertex ||
           element.kind == ElementKind::Unused;
  });
}

void noteUnreadProperties(Source& source, const Element& element, bool keeps) {
  constexpr std::size_t mostNamed = 8;
  if (element.kind == ElementKind::Unused) {
    source.noteUnread("the element " + quote(element.name));
    return;
  }
  std::string names;
  std::size_t count = 0;
  for (const Property& property : element.properties) {
    if (isRoleRead(element, property.role) || (keeps && property.isKept)) continue;
    if (++count <= mostNamed) names.append(count > 1 ? ", " : "").append(quote(property.name));
  }
  if (count > mostNamed) names += fmt::format(" and {} more", count - mostNamed);
  if (count > 0) source.noteUnread(fmt::format("{} of the element {}", names, quote(element.name)));
}

Header readHeader(Source& source, FileBytes& content) {
  std::span<const std::uint8_t> bytes = content.start();
  const std::string start = lowerCaseStart(bytes, 64);
  if (!start.starts_with("ply")) {
    source.fail("line 1", fmt::format("expected 'ply', but found {}", quote(start)));
  }
  std::optional<std::size_t> offset = findData(asText(bytes));
  if (offset.value_or(bytes.size()) == bytes.size()) {
    bytes = content.all();
    offset = findData(asText(bytes));
  }
  if (!offset) source.fail("header", "has no 'end_header': the file may be truncated");

  TextFile file(source, bytes.first(*offset), {.endsFile = false});
  Header header = readLines(file);
  header.dataOffset = *offset;
  checkElements(source, header);
  for (Element& element : header.elements) {
    if (element.kind == ElementKind::Vertex && header.isCloud()) choosePropertiesToKeep(element);
    if (element.count > 0) noteUnreadProperties(source, element, true);
  }
  return header;
}

}  // namespace coppice::detail::ply
