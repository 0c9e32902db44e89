#include "io/stl/solid.h"

#include <algorithm>
#include <bit>

#include "io/mesh/attributes.h"

namespace coppice::detail::stl {

std::shared_ptr<Shape> Solid::toShape() && {
  const auto& keys = vertices_.keys();
  std::vector<Vec3f> positions;
  positions.reserve(keys.size());
  for (const auto& key : keys) {
    positions.push_back(std::bit_cast<Vec3f>(std::array{key[0], key[1], key[2]}));
  }
  MeshData mesh{.positions = std::move(positions), .triangles = std::move(triangles_)};

  const bool isPlain = std::ranges::all_of(keys, [&](auto& key) { return key[3] == keys[0][3]; });
  if (isPlain && (keys.empty() || keys[0][3] == noColor)) return make<Shape>(std::move(mesh));
  std::vector<Rgba> colors;
  for (const auto& key : std::span(keys).first(isPlain ? 1 : keys.size())) {
    const std::uint32_t color = key[3] == noColor ? 0xCCCCCC : key[3];
    colors.emplace_back(color & 0xFF, color >> 8 & 0xFF, color >> 16 & 0xFF, absentChannel);
  }
  decodeColors(colors, true);
  if (isPlain) return make<Shape>(std::move(mesh), make<PhongMaterial>(Color(colors[0])));
  mesh.colors = std::move(colors);
  return make<Shape>(std::move(mesh));
}

}  // namespace coppice::detail::stl
