#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "io/common/number_arrays.h"
#include "io/loading/source.h"

namespace coppice::detail::ply {

enum class Encoding { Text, LittleEndian, BigEndian };

using Type = NumberType;

/// What a property means to Coppice. Those that come in threes and twos are in order.
enum class Role {
  // clang-format off
  X, Y, Z, NormalX, NormalY, NormalZ, Red, Green, Blue, Alpha, U, V, SplatRed, SplatGreen, SplatBlue,
  From, To, Texture, Indices, Uvs, Unused,
  // clang-format on
};

struct Property {
  Role role = Role::Unused;
  Type type = Type::Float;
  bool isList = false;
  Type lengthType = Type::Uint8;
  std::string name{};
  /// Whether it becomes a property of a cloud's points.
  bool isKept = false;
};

enum class ElementKind { Vertex, Face, Strips, Edge, Unused };

struct Element {
  std::string name{};
  ElementKind kind = ElementKind::Unused;
  std::size_t count = 0;
  std::vector<Property> properties{};
  std::uint32_t roles = 0;  ///< A bit for each that a property has.

  bool has(Role role) const { return (roles >> static_cast<int>(role) & 1) != 0; }
  bool hasColor() const { return has(Role::Red) && has(Role::Green) && has(Role::Blue); }
  /// Whether the property with this role holds whole numbers.
  bool isWhole(Role role) const;
};

struct TextureFile {
  std::string name{};
  std::string place{};
};

struct Header {
  Encoding encoding = Encoding::Text;
  /// Without those that have no properties. At most one is of each kind that is used.
  std::vector<Element> elements{};
  std::vector<TextureFile> textures{};
  std::size_t dataOffset = 0;
  std::size_t dataLine = 0;

  /// Null if there is none.
  const Element* find(ElementKind kind) const;
  /// Whether it states no faces and no edges.
  bool isCloud() const;
};

/// Notes what else the element has than what is read, and, if `keeps`, than what is kept.
void noteUnreadProperties(Source& source, const Element& element, bool keeps);

/// `content` is the source's, in an encoding that agrees with ASCII.
Header readHeader(Source& source, FileBytes& content);

}  // namespace coppice::detail::ply
