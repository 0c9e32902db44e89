#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "io/loading/source.h"
#include "io/points/cloud_decoder.h"

namespace coppice::detail::pcd {

enum class Encoding { Text, Binary, Compressed };

/// The sensor's position, and its orientation as the w, x, y and z of a quaternion.
using Viewpoint = std::array<double, 7>;
inline constexpr Viewpoint defaultViewpoint{0, 0, 0, 1, 0, 0, 0};

/// As in the header's `TYPE`.
inline char typeLetter(NumberType type) {
  if (type >= NumberType::Float) return 'F';
  return static_cast<int>(type) % 2 == 0 ? 'I' : 'U';
}

struct Header {
  /// They include x, y and z.
  std::vector<PointField> fields{};
  std::size_t points = 0;
  Viewpoint viewpoint = defaultViewpoint;
  Encoding encoding = Encoding::Text;
  std::size_t dataOffset = 0;
  std::size_t dataLine = 1;
};

/// `content` is the source's, in an encoding that agrees with ASCII.
Header readHeader(Source& source, FileBytes& content);

/// Some writers list the padding, but leave it out of text and of compressed data.
std::vector<PointField> withoutPadding(std::vector<PointField> fields);

}  // namespace coppice::detail::pcd
