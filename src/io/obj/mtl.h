#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "coppice/geometry/material_data.h"

#include "io/text/text_file.h"

namespace coppice::detail::obj {

enum class MapKind { Diffuse, Opacity, Normal, Bump, Emissive, Roughness, Metallic };
inline constexpr std::size_t mapKinds = 7;

/// A line such as `map_Kd -s 2 2 wood.png`. Its file views the library's text.
struct MapLine {
  std::string_view file{};
  Vec2f offset{0};
  Vec2f scale{1};
  float bumpScale = 1;
  bool clamps = false;
  std::optional<int> channel{};
};

/// A material as its library gives it.
struct MaterialText {
  std::string_view name{};
  std::optional<Color> diffuse{};
  Color specular{0};
  Color emissive{0};
  std::optional<float> exponent{};
  std::optional<float> opacity{};
  std::optional<float> transparency{};
  std::optional<float> roughness{};
  std::optional<float> metallic{};
  std::optional<float> illumination{};
  std::array<MapLine, mapKinds> maps{};
};

/// Reads an MTL file. A line that makes no sense is a warning.
std::vector<MaterialText> readMtl(TextFile& file);

}  // namespace coppice::detail::obj
